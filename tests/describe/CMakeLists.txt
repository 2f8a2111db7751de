if(NOT REPRISE_LIBDW_INCLUDE_DIR OR NOT TARGET reprise)
  return()
endif()

add_library(zoo STATIC zoo.cpp)
reprise_own_code(zoo)
target_compile_options(faulty_game PRIVATE -g)

add_custom_command(OUTPUT zoo_fields.hpp marches_fields.hpp
  COMMAND "${CMAKE_COMMAND}" -E rm -f zoo_fields.hpp marches_fields.hpp
  COMMAND reprise describe "$<TARGET_FILE:zoo>" --type zoo::Zoo --global "zoo::g_*" -o zoo_fields.hpp
  COMMAND reprise describe "$<TARGET_FILE:faulty_game>" --type marches::Game -o marches_fields.hpp
  # The one edit that a user would make: the count of threads is no part of the state.
  COMMAND sed -i "/it.threads_/s|out|// out|" marches_fields.hpp
  DEPENDS reprise zoo faulty_game
  VERBATIM)
# clang-tidy runs with nothing built, so it cannot read a source that includes those.
if(NOT PROJECT_BINARY_DIR MATCHES "/lint$")
  configure_file(zoo_main.cpp.in zoo_main.cpp COPYONLY)
  add_executable(described zoo_main.cpp zoo_fields.hpp marches_fields.hpp)
  reprise_own_code(described)
  target_compile_options(described PRIVATE -O0 -Wno-conversion)
  target_link_libraries(described PRIVATE reprise::harness zoo faulty_game)
  reprise_add_description(described zoo "${CMAKE_CURRENT_BINARY_DIR}/zoo_fields.hpp")
endif()

reprise_manual_example(mine adopting.md reprise::harness)

reprise_test(describe reprise::state)
if(TARGET described)
  add_dependencies(describe_tests described legacy mine)
endif()
target_compile_definitions(describe_tests PRIVATE
  REPRISE_PROGRAMS="$<TARGET_FILE_DIR:reprise>" ZOO_LIBRARY="$<TARGET_FILE:zoo>")
