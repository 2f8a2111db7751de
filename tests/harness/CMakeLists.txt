add_executable(town planted.cpp)
reprise_own_code(town)
target_link_libraries(town PRIVATE reprise::harness reprise::strict_fp)
# For the debugger test.
target_compile_options(town PRIVATE -O1 -g1)

reprise_test(harness reprise::harness)
add_dependencies(harness_tests town reprise)
set(libraries "$<TARGET_FILE:reprise_harness> $<TARGET_FILE:reprise_trace> $<TARGET_FILE:reprise_state> $<TARGET_FILE:reprise_base>")
target_compile_definitions(harness_tests PRIVATE
  PLANTED="$<TARGET_FILE:town>"
  REPRISE="$<TARGET_FILE:reprise>"
  COMPILER="${CMAKE_CXX_COMPILER}"
  HARNESS_LIBRARIES="${libraries}")
