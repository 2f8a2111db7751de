reprise_test(save reprise::state)

# The frozen files are of a simulation that never changes.
add_executable(sampler sampler.cpp)
reprise_own_code(sampler)
target_include_directories(sampler PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(sampler PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0>")
target_link_libraries(sampler PRIVATE reprise::harness)

reprise_manual_example(save_example fuzzing.md reprise::state)

add_dependencies(save_tests reprise sampler save_example)
target_compile_definitions(save_tests PRIVATE REPRISE_PROGRAM="$<TARGET_FILE:reprise>"
  SAMPLER_PROGRAM="$<TARGET_FILE:sampler>" SAVE_EXAMPLE="$<TARGET_FILE:save_example>")
