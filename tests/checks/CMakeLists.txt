add_executable(fort fort.cpp)
reprise_own_code(fort)
target_link_libraries(fort PRIVATE reprise::harness reprise::strict_fp)
# One of its faults is a variable that is read before it is set.
target_compile_options(fort PRIVATE -O1 -Wno-uninitialized
  "$<$<CXX_COMPILER_ID:Clang>:-Wno-sometimes-uninitialized>")

# Unoptimised, the adapter's own calls write to the stack.
add_executable(debug_fort fort.cpp)
reprise_own_code(debug_fort)
target_link_libraries(debug_fort PRIVATE reprise::harness reprise::strict_fp)
target_compile_options(debug_fort PRIVATE -O0 -w)

reprise_test(checks reprise::harness)
add_dependencies(checks_tests fort debug_fort)
target_compile_definitions(checks_tests PRIVATE FORT="$<TARGET_FILE:fort>"
                                                DEBUG_FORT="$<TARGET_FILE:debug_fort>")
