reprise_test(state reprise::state)
target_compile_definitions(state_tests PRIVATE COMPILER="${CMAKE_CXX_COMPILER}")
