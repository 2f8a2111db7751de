reprise_library(base base LINK ${CMAKE_DL_LIBS})
# Public headers include Boost.Describe, and no other library.
target_include_directories(reprise_base SYSTEM PUBLIC "$<BUILD_INTERFACE:${REPRISE_DEPENDENCY_DIRS}>")
# They compile fmt's engine, so each must be the first to include fmt.
set_source_files_properties(reprise/base/format.cpp reprise/base/number_text.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
reprise_library(state json state sim save LINK reprise::base)
# MinGW does not align the stack for AVX.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT WIN32)
  set_source_files_properties(reprise/base/xxh3_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

# A simulation library keeps its floating-point flags to itself, and builds in its data/*.json.
function(reprise_simulation_library name)
  reprise_library(${name} ${name} LINK ${ARGN})
  target_link_libraries(reprise_${name} PRIVATE reprise::strict_fp)
  file(GLOB data CONFIGURE_DEPENDS "reprise/${name}/data/*.json")
  foreach(file IN LISTS data)
    reprise_embed(reprise_${name} "${file}")
  endforeach()
endfunction()

reprise_simulation_library(math reprise::base)
reprise_simulation_library(economy reprise::math reprise::state)
target_compile_definitions(reprise_economy PRIVATE REPRISE_ECONOMY_VERSION="${PROJECT_VERSION}")
reprise_simulation_library(idle reprise::economy)
reprise_simulation_library(world reprise::economy)

if(REPRISE_MATRIX AND NOT MSVC)
  # The rest of base is left unoptimised there, but every tick goes through these two.
  set(hashing reprise/base/hash.cpp reprise/base/xxh3_avx2.cpp)
  set_property(SOURCE ${hashing} APPEND PROPERTY COMPILE_OPTIONS -O2)
  set_property(SOURCE ${hashing} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  if(CMAKE_CROSSCOMPILING)
    # An emulator runs vector instructions far more slowly than plain ones.
    set_property(SOURCE reprise/base/hash.cpp APPEND PROPERTY COMPILE_DEFINITIONS XXH_VECTOR=0)
  endif()
endif()
