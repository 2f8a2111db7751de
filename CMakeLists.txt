cmake_minimum_required(VERSION 3.25)
project(reprise VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Deterministic replay and verification for simulations")

option(REPRISE_BUILD_PROGRAM "Build the reprise program" ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(REPRISE_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(REPRISE_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/StrictFp.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)

if(REPRISE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(REPRISE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
