# These disturbances need the preloaded library, or glibc's format for locales.
get_directory_property(preload DIRECTORY ../../harness DEFINITION REPRISE_PRELOAD_LIBRARY)
if(NOT preload)
  return()
endif()

add_library(mill_arena SHARED arena.cpp)
reprise_own_code(mill_arena)
target_link_libraries(mill_arena PRIVATE reprise::base)

add_library(mill_objects OBJECT planted.cpp innocent_calls.cpp innocent_waits.cpp)
reprise_own_code(mill_objects)
target_link_libraries(mill_objects PUBLIC reprise::harness mill_arena)
target_compile_options(mill_objects PRIVATE -O1)

add_executable(mill)
target_link_libraries(mill PRIVATE mill_objects)

# The same program with a sanitizer's runtime, which refuses to start behind another library.
add_executable(sanitized_mill)
target_link_libraries(sanitized_mill PRIVATE mill_objects)
target_link_options(sanitized_mill PRIVATE -fsanitize=address)

reprise_test(disturbances reprise::harness)
add_dependencies(disturbances_tests mill sanitized_mill)
target_compile_definitions(disturbances_tests PRIVATE
  PLANTED="$<TARGET_FILE:mill>"
  SANITIZED="$<TARGET_FILE:sanitized_mill>"
  PRELOAD="${preload}"
  ARENA="$<TARGET_FILE:mill_arena>")
