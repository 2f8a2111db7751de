cmake_minimum_required(VERSION 4.4)
project(boxes LANGUAGES CXX)

if(NOT TARGET reprise::harness)
  find_package(reprise REQUIRED)
endif()
find_package(box2d 2.4 REQUIRED)

add_executable(boxes boxes.cpp)
target_link_libraries(boxes PRIVATE reprise::harness reprise::strict_fp box2d::box2d)
