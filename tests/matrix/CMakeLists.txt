add_subdirectory(planted)
reprise_own_code(planted)

reprise_test(matrix reprise::harness)

# These need the matrix's toolchains and build folders, so `./dev matrix --self-test` runs them.
add_executable(toolchain_tests EXCLUDE_FROM_ALL toolchains.cpp)
reprise_own_code(toolchain_tests)
target_link_libraries(toolchain_tests PRIVATE test_support reprise::harness)
target_compile_options(toolchain_tests PRIVATE -O0)

foreach(suite matrix_tests toolchain_tests)
  add_dependencies(${suite} planted reprise_installable)
  target_compile_definitions(${suite} PRIVATE
    PLANTED="$<TARGET_FILE:planted>" REPRISE_BUILD_DIR="${PROJECT_BINARY_DIR}")
endforeach()

foreach(simulation economy idle world)
  reprise_add_imports_test(reprise reprise_${simulation})
endforeach()
