add_executable(fort fort.cpp)
reprise_own_code(fort)
target_link_libraries(fort PRIVATE reprise::harness reprise::strict_fp)
# One of its faults is a variable that is read before it is set.
target_compile_options(fort PRIVATE -O1 -Wno-uninitialized
  "$<$<CXX_COMPILER_ID:Clang>:-Wno-sometimes-uninitialized>")

reprise_test(checks reprise::harness)
add_dependencies(checks_tests fort)
target_compile_definitions(checks_tests PRIVATE FORT="$<TARGET_FILE:fort>")
