reprise_test(fuzz fuzz_targets)
# The planted faults are built against this build, installed.
add_dependencies(fuzz_tests reprise_installable)
target_compile_definitions(fuzz_tests PRIVATE
  REPRISE_BINARY_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}")
