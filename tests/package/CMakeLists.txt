reprise_test(package)
add_dependencies(package_tests reprise_installable)
target_compile_definitions(package_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  CPACK_PROGRAM="${CMAKE_CPACK_COMMAND}" CXX_COMPILER="${CMAKE_CXX_COMPILER}")
