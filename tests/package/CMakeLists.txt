reprise_test(package)
add_dependencies(package_tests reprise)
target_compile_definitions(package_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
