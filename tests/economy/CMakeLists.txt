# MPFR is the judge of the portable math.
find_library(MPFR_LIBRARY mpfr REQUIRED)
reprise_test(economy reprise::economy ${MPFR_LIBRARY})

# The manual's example is built from the page itself.
set(manual "${PROJECT_SOURCE_DIR}/docs/economy.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" page)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${page}")
file(CONFIGURE OUTPUT economy_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(economy_example "${CMAKE_CURRENT_BINARY_DIR}/economy_example.cpp")
reprise_own_code(economy_example)
target_link_libraries(economy_example PRIVATE reprise::economy)
add_dependencies(economy_tests economy_example)
target_compile_definitions(economy_tests PRIVATE ECONOMY_EXAMPLE="$<TARGET_FILE:economy_example>")
