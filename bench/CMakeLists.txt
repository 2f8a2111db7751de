find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(reprise_bench ${sources})
reprise_own_code(reprise_bench)
target_compile_definitions(reprise_bench PRIVATE REPRISE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(reprise_bench PRIVATE ${reprise_libraries} benchmark::benchmark_main)
