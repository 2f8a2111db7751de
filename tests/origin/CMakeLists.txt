# The search steps through real x86-64 code, which a sanitizer would fill with its own.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64
   OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

find_program(COLONY_GCC g++)
find_program(COLONY_CLANG clang++)
find_program(COLONY_PYTHON python3)
if(NOT COLONY_GCC OR NOT COLONY_CLANG OR NOT COLONY_PYTHON)
  message(WARNING "The tests of origins are left out: they need g++, clang++ and python3")
  return()
endif()

include(Colony.cmake)
reprise_own_code(colony_adapter)

# Never built. It shows the game's sources to clang-tidy.
add_library(colony_marked OBJECT EXCLUDE_FROM_ALL ${marked_files})
reprise_own_code(colony_marked)

reprise_test(origin reprise::harness)
add_dependencies(origin_tests colony_programs)
target_compile_definitions(origin_tests PRIVATE COLONY_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
