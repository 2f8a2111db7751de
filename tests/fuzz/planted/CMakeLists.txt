# A user's project, with faults for the fuzz job to find.
cmake_minimum_required(VERSION 4.4)
project(planted LANGUAGES CXX)
find_package(reprise REQUIRED)

add_executable(planted planted.cpp)
target_link_libraries(planted PRIVATE reprise::harness)
reprise_add_fuzzer(planted)
