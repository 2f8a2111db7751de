# The file formats, which a shipped game's recorder needs too.
reprise_library(trace formats LINK reprise::state)
# A plug-in that the game loads at run time finds the program's draw sink by this name.
target_link_options(reprise_trace INTERFACE
  "$<$<PLATFORM_ID:Linux,FreeBSD>:LINKER:--export-dynamic-symbol=reprise_draw_sink>")
# Evaluated in the user's project, so that a report can say if another compiler built its C.
set(c_compiler "$<C_COMPILER_ID> $<C_COMPILER_VERSION>")
set(is_twin "$<STREQUAL:${c_compiler},$<CXX_COMPILER_ID> $<CXX_COMPILER_VERSION>>")
target_compile_definitions(reprise_trace INTERFACE
  "$<$<AND:$<BOOL:$<C_COMPILER_ID>>,$<NOT:${is_twin}>>:REPRISE_C_COMPILER=\"${c_compiler}\">")
reprise_library(recorder recorder LINK reprise::trace)

reprise_library(harness platform run debug origin describe compare checks builds search report cli
                LINK reprise::trace Threads::Threads)
target_link_libraries(reprise_harness PRIVATE ${REPRISE_CLI11_LIBRARY})
target_compile_definitions(reprise_harness PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
if(CMAKE_CROSSCOMPILING OR REPRISE_MATRIX)
  # A program under an emulator cannot start itself again, and one in a matrix need not.
  target_compile_definitions(reprise_harness PRIVATE REPRISE_NO_PROCESSES)
elseif(WIN32)
  # Boost.Process brings in Asio.
  target_link_libraries(reprise_harness PRIVATE ws2_32)
else()
  include(../cmake/EmbeddedLibraries.cmake)
  reprise_embed_preload(reprise_harness)
  if(REPRISE_FIND_ORIGINS)
    reprise_embed_stepper(reprise_harness)
  endif()
endif()
get_target_property(sources reprise_harness SOURCES)
# search/fuzz/ is a library of its own, below.
list(FILTER sources EXCLUDE REGEX "/reprise/search/fuzz/[^/]+$")
if(REPRISE_HAS_STEPPER AND REPRISE_FIND_ORIGINS)
  list(FILTER sources EXCLUDE REGEX "/reprise/origin/unavailable.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/reprise/origin/[^/]+$")
  list(APPEND sources reprise/origin/unavailable.cpp)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND NOT REPRISE_MATRIX)
  find_path(REPRISE_LIBDW_INCLUDE_DIR elfutils/libdwfl.h)
endif()
if(REPRISE_LIBDW_INCLUDE_DIR)
  target_include_directories(reprise_harness SYSTEM PRIVATE "${REPRISE_LIBDW_INCLUDE_DIR}")
  list(FILTER sources EXCLUDE REGEX "/reprise/debug/unavailable.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/reprise/debug/debug_types.cpp$")
endif()
set_target_properties(reprise_harness PROPERTIES SOURCES "${sources}")
# A replay spends its time in the simulation and in state/, and -O3 here only slows the build.
if(REPRISE_MATRIX AND NOT MSVC)
  # The matrix adds -g for the game's code. No report names a line of these libraries.
  target_compile_options(reprise_state PRIVATE -O1 -g0)
  # MinGW's ar and ld take minutes over the many sections of an unoptimised object.
  foreach(library base trace harness)
    target_compile_options(reprise_${library} PRIVATE "$<IF:$<BOOL:${MINGW}>,-O1,-O0>" -fno-lto -g0)
  endforeach()
elseif(NOT MSVC)
  target_compile_options(reprise_harness PRIVATE "$<$<CONFIG:Release>:-O1>")
endif()

reprise_library(fuzz search/fuzz LINK reprise::harness)
# A program that does not call the driver must not need libFuzzer.
set_source_files_properties(reprise/search/fuzz/driver.cpp reprise/search/fuzz/c_main.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(reprise_fuzz PRIVATE "$<$<CONFIG:Release>:-O1>")
endif()

if(REPRISE_BUILD_PROGRAM)
  add_executable(reprise program.cpp)
  reprise_own_code(reprise)
  target_link_libraries(reprise PRIVATE reprise::harness reprise::world reprise::idle)
endif()

if(REPRISE_BUILD_TESTS)
  add_subdirectory(examples)
endif()
