# The project's own targets. The ordinary tests replay their seeds, so any compiler builds them.
file(GLOB sources CONFIGURE_DEPENDS *_targets.cpp)
add_library(fuzz_targets STATIC ${sources})
reprise_own_code(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(fuzz_targets PRIVATE
                           REPRISE_FUZZ_SEEDS="${PROJECT_SOURCE_DIR}/corpora/fuzz")
target_link_libraries(fuzz_targets PRIVATE reprise::world reprise::idle reprise::strict_fp)

if(NOT REPRISE_BUILD_FUZZERS)
  target_link_libraries(fuzz_targets PUBLIC reprise::fuzz)
  target_compile_options(fuzz_targets PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0>")
  return()
endif()

# Just the part of the harness that the targets call: all of it would double the build's time.
set(harness "${PROJECT_SOURCE_DIR}/harness/reprise")
file(GLOB sources CONFIGURE_DEPENDS "${harness}/search/fuzz/*.cpp")
list(REMOVE_ITEM sources "${harness}/search/fuzz/c_main.cpp")
foreach(part run/bot run/misprediction run/rate run/replay run/runner platform/crash_guard
             platform/stack_fill)
  list(APPEND sources "${harness}/${part}.cpp")
endforeach()
add_library(fuzz_harness STATIC ${sources})
reprise_own_code(fuzz_harness)
target_link_libraries(fuzz_harness PUBLIC reprise::trace Threads::Threads)
target_link_libraries(fuzz_targets PUBLIC fuzz_harness)

add_executable(reprise_fuzzer main.cpp)
reprise_own_code(reprise_fuzzer)
target_link_libraries(reprise_fuzzer PRIVATE fuzz_targets)
_reprise_link_libfuzzer(reprise_fuzzer)
_reprise_instrument(reprise_fuzzer)
