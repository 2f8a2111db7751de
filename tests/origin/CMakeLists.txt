# A sanitizer would fill the stepped code with its own.
if(NOT REPRISE_HAS_STEPPER OR NOT REPRISE_FIND_ORIGINS OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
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

add_executable(orchard orchard.cpp)
reprise_own_code(orchard)
target_link_libraries(orchard PRIVATE reprise::harness ${CMAKE_DL_LIBS})
# Linked for a fixed place, where its addresses look like any other numbers.
target_compile_options(orchard PRIVATE -O2 -g -fno-pie)
target_link_options(orchard PRIVATE -no-pie)
set_target_properties(orchard PROPERTIES UNITY_BUILD OFF)

reprise_test(origin reprise::harness)
add_dependencies(origin_tests colony_programs orchard)
target_compile_definitions(origin_tests PRIVATE ORCHARD="$<TARGET_FILE:orchard>")
target_compile_definitions(origin_tests PRIVATE COLONY_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
