# Warnings and options for the project's own code. None of them passes on to a user's.
function(reprise_own_code target)
  # A game is tested as it ships, so the public headers ask no more of it than C++20.
  target_compile_features(${target} PRIVATE cxx_std_23 INTERFACE cxx_std_20)
  # There are no modules, and the scan for them would rule out unity builds.
  set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} SYSTEM PRIVATE ${REPRISE_DEPENDENCY_DIRS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX BOOST_ALL_NO_LIB)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      # Notes about how vectors are passed; ours are always inlined.
      -Wno-psabi
      # g++ 12 reports these inside the standard library's own string and variant code.
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
      # It takes each source of a unity build for a header.
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>"
      # clang 19 finds one inside libstdc++ 12's own stable_sort.
      "$<$<CXX_COMPILER_ID:Clang>:-Wno-error=deprecated-declarations>"
      # Draws are reported by a path that is the same on every machine.
      "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
    # It takes the wrong branch of libstdc++'s `if consteval`, and so misaligns a vector's memory.
    target_compile_options(${target} PRIVATE -U__cpp_if_consteval)
  endif()
  if(NOT reprise_IS_TOP_LEVEL)
    # A game's -Werror reaches our sources too, and must not stop its build there.
    target_compile_options(${target} PRIVATE -w)
  endif()
endfunction()

# reprise_library(NAME FOLDER... [LINK target...]) makes reprise::NAME from every source in the
# folders, which lie under the calling directory's reprise/.
function(reprise_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  list(TRANSFORM arg_UNPARSED_ARGUMENTS REPLACE ".+" "reprise/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(reprise_${name} STATIC ${sources})
  add_library(reprise::${name} ALIAS reprise_${name})
  set_target_properties(reprise_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  if(REPRISE_MATRIX)
    set_target_properties(reprise_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  elseif(NOT reprise_IS_TOP_LEVEL)
    # Nobody edits it there, and a file at a time takes several times as long.
    set_target_properties(reprise_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  endif()
  reprise_own_code(reprise_${name})
  if(NOT REPRISE_INSTALL)
    # A project that adds our source builds only what it links.
    set_target_properties(reprise_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_compile_options(reprise_${name} PRIVATE
    # Position-independent code may otherwise not inline its own functions.
    "$<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>")
  target_include_directories(reprise_${name} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(reprise_${name} PUBLIC ${arg_LINK})
  set_property(GLOBAL APPEND PROPERTY REPRISE_LIBRARIES reprise_${name})
endfunction()

# reprise_embed(TARGET FILE) lets the target write `#include "<FILE's name>.inc"` between the braces
# of an unsigned char array, which is how default data is built in.
function(reprise_embed target file)
  get_filename_component(name "${file}" NAME)
  set(INPUT "${file}")
  set(OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc")
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedBytes.cmake")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
