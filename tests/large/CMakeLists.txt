# The game that docs/speed.md times at 100 MB. The tests give it less.
add_executable(particles "${PROJECT_SOURCE_DIR}/bench/large/main.cpp")
reprise_own_code(particles)
target_link_libraries(particles PRIVATE reprise::harness reprise::strict_fp)

reprise_test(large)
add_dependencies(large_tests particles)
target_compile_definitions(large_tests PRIVATE PARTICLES="$<TARGET_FILE:particles>")
