reprise_test(idle reprise::idle)

add_executable(keyed_on_produce keyed_on_produce.cpp)
reprise_own_code(keyed_on_produce)
target_link_libraries(keyed_on_produce PRIVATE reprise::harness reprise::economy)

add_dependencies(idle_tests reprise keyed_on_produce)
target_compile_definitions(idle_tests PRIVATE
  IDLE_PROGRAM="$<TARGET_FILE:reprise>" KEYED_PROGRAM="$<TARGET_FILE:keyed_on_produce>")
