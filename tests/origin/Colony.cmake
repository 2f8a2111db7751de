# Builds Colony's programs, each as BUILD/colony in this binary folder. The game is compiled by
# custom commands, since a CMake project has only one C++ compiler. Needs COLONY_GCC, COLONY_CLANG
# and COLONY_PYTHON.
set(game "${CMAKE_CURRENT_LIST_DIR}/colony")
set(planted "${CMAKE_CURRENT_BINARY_DIR}/planted")
file(GLOB game_files CONFIGURE_DEPENDS RELATIVE "${game}" "${game}/*.[ch]pp")
list(TRANSFORM game_files PREPEND "${game}/" OUTPUT_VARIABLE marked_files)

add_custom_command(
  OUTPUT "${planted}/faults.json"
  COMMAND "${COLONY_PYTHON}" "${CMAKE_CURRENT_LIST_DIR}/plant.py" "${game}" "${planted}"
  DEPENDS "${CMAKE_CURRENT_LIST_DIR}/plant.py" ${marked_files}
  VERBATIM)
add_custom_target(colony_sources DEPENDS "${planted}/faults.json")

add_library(colony_adapter OBJECT "${CMAKE_CURRENT_LIST_DIR}/adapter.cpp")
target_link_libraries(colony_adapter PUBLIC reprise::harness reprise::strict_fp)
target_compile_options(colony_adapter PRIVATE -O2 -g)

add_custom_target(colony_programs)

function(colony_program compiler level version)
  set(build "${compiler}-${level}-${version}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${build}")
  file(MAKE_DIRECTORY "${folder}")
  string(TOUPPER "COLONY_${compiler}" command)
  list(FILTER game_files INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS game_files ITEMS rules.cpp)
    set(output "${folder}/${source}.o")
    set(options -c -fPIE)
    if(source STREQUAL "weather.cpp")
      set(output "${folder}/libweather.so")
      set(options -shared -fPIC -Wl,-soname,libweather.so)
    elseif(source STREQUAL "fused.cpp" AND version STREQUAL "changed")
      list(APPEND options -mfma -ffp-contract=fast)
    endif()
    add_custom_command(OUTPUT "${output}"
      COMMAND "${${command}}" -std=c++2b -${level} -g -ffp-contract=off -fno-math-errno ${options}
              "${planted}/${version}/${source}" -o "${output}"
      DEPENDS "${planted}/faults.json"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_executable(colony-${build} ${outputs})
  add_dependencies(colony-${build} colony_sources)
  target_link_libraries(colony-${build} PRIVATE colony_adapter "${folder}/libweather.so")
  set_target_properties(colony-${build} PROPERTIES
    OUTPUT_NAME colony RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>" LINKER_LANGUAGE CXX)
  add_dependencies(colony_programs colony-${build})
endfunction()

colony_program(gcc O2 clean)
colony_program(gcc O2 changed)
colony_program(clang O3 clean)
colony_program(clang O3 changed)
colony_program(gcc O3 clean)
colony_program(clang O2 changed)
