# Built inside Reprise's own tree, and by the tests as an outside project.
cmake_minimum_required(VERSION 4.4)
project(planted LANGUAGES CXX)

if(NOT TARGET reprise::harness)
  find_package(reprise REQUIRED)
endif()

# Without strict_fp, which would mend the fused multiply-add.
add_executable(planted planted.cpp)
target_link_libraries(planted PRIVATE reprise::harness)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  reprise_add_replay_tests(planted logs)
endif()
