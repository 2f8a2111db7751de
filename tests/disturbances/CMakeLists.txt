# These disturbances need the preloaded library, or glibc's format for locales.
if(NOT TARGET reprise_preload)
  return()
endif()

add_library(mill_arena SHARED arena.cpp)
reprise_own_code(mill_arena)
target_link_libraries(mill_arena PRIVATE reprise::base)

add_executable(mill planted.cpp innocent_calls.cpp innocent_waits.cpp)
reprise_own_code(mill)
target_link_libraries(mill PRIVATE reprise::harness mill_arena)
target_compile_options(mill PRIVATE -O1)

reprise_test(disturbances reprise::harness)
add_dependencies(disturbances_tests mill)
target_compile_definitions(disturbances_tests PRIVATE
  PLANTED="$<TARGET_FILE:mill>"
  PRELOAD="$<TARGET_FILE:reprise_preload>"
  ARENA="$<TARGET_FILE:mill_arena>")
