reprise_test(fuzz fuzz_targets)
# The planted faults are built against this build, installed.
get_property(libraries GLOBAL PROPERTY REPRISE_LIBRARIES)
add_dependencies(fuzz_tests reprise ${libraries})
target_compile_definitions(fuzz_tests PRIVATE
  REPRISE_BINARY_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}")
