reprise_test(economy reprise::economy test_allocations ${MPFR_LIBRARY})
target_include_directories(economy_tests SYSTEM PRIVATE "${MPFR_INCLUDE_DIR}")

reprise_manual_example(economy_example economy.md reprise::economy)
add_dependencies(economy_tests economy_example)
target_compile_definitions(economy_tests PRIVATE ECONOMY_EXAMPLE="$<TARGET_FILE:economy_example>")
