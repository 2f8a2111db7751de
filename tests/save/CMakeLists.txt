reprise_test(save reprise::state)

# The frozen files are of a simulation that never changes.
add_executable(sampler sampler.cpp)
reprise_own_code(sampler)
target_include_directories(sampler PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(sampler PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0>")
target_link_libraries(sampler PRIVATE reprise::harness)

# The manual's example is built from the page itself.
set(manual "${PROJECT_SOURCE_DIR}/docs/fuzzing.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" page)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${page}")
file(CONFIGURE OUTPUT save_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(save_example "${CMAKE_CURRENT_BINARY_DIR}/save_example.cpp")
reprise_own_code(save_example)
target_compile_options(save_example PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0>")
target_link_libraries(save_example PRIVATE reprise::state)

add_dependencies(save_tests reprise sampler save_example)
target_compile_definitions(save_tests PRIVATE REPRISE_PROGRAM="$<TARGET_FILE:reprise>"
  SAMPLER_PROGRAM="$<TARGET_FILE:sampler>" SAVE_EXAMPLE="$<TARGET_FILE:save_example>")
