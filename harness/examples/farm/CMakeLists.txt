cmake_minimum_required(VERSION 4.4)
project(farm LANGUAGES CXX)

if(NOT TARGET reprise::harness)
  find_package(reprise REQUIRED)
endif()

add_executable(farm farm.cpp)
target_link_libraries(farm PRIVATE reprise::harness reprise::strict_fp)
