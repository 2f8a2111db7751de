cmake_minimum_required(VERSION 4.4)
project(warren LANGUAGES C)

if(NOT TARGET reprise::harness)
  find_package(reprise REQUIRED)
endif()

add_executable(warren warren.c save.c fields.c adapter.c)
set_target_properties(warren PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(warren PRIVATE reprise::harness reprise::strict_fp)

if(PROJECT_IS_TOP_LEVEL)
  reprise_add_fuzzer(warren)
endif()
