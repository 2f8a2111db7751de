add_executable(planted planted.cpp)
reprise_own_code(planted)
target_link_libraries(planted PRIVATE reprise::harness reprise::strict_fp)
# For the debugger test.
target_compile_options(planted PRIVATE -O1 -g1)

reprise_test(harness reprise::harness)
add_dependencies(harness_tests planted farm reprise)
set(libraries "$<TARGET_FILE:reprise_harness> $<TARGET_FILE:reprise_trace> $<TARGET_FILE:reprise_state> $<TARGET_FILE:reprise_base>")
target_compile_definitions(harness_tests PRIVATE
  PLANTED="$<TARGET_FILE:planted>"
  REPRISE="$<TARGET_FILE:reprise>"
  COMPILER="${CMAKE_CXX_COMPILER}"
  HARNESS_LIBRARIES="${libraries}")
