# Two small shared libraries are built into the harness as bytes, and loaded into a replay: the one
# that disturbs it, and the stepper.

# Builds the calling directory's NAME/, and lets TARGET write `#include "reprise_NAME.inc"`.
function(_reprise_embed_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;LIBRARIES;HEADERS")
  # It runs beneath the program's own runtime, so it must have no sanitizer, coverage or LTO.
  # A target would inherit those from add_definitions, so the compiler is called directly, with
  # only the flags that say where its toolchain is.
  separate_arguments(compiler_words NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  list(FILTER compiler_words EXCLUDE REGEX "^-(f|p|-coverage)")
  separate_arguments(toolchain NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  list(FILTER toolchain INCLUDE REGEX "^(--sysroot=|--target=|--gcc-[a-z-]+=|-stdlib=|-B.)")
  if(CMAKE_SYSROOT)
    list(APPEND toolchain "--sysroot=${CMAKE_SYSROOT}")
  endif()
  set(options
    -std=c++2b -O2 -shared -fPIC -fvisibility=hidden -s
    # These would need the C++ runtime.
    -fno-exceptions -fno-rtti -fno-threadsafe-statics
    # A thread that is cancelled in a wait unwinds through this code.
    -fasynchronous-unwind-tables
    # The usual model may call malloc.
    -ftls-model=initial-exec)
  # The C++ runtime, which the compiler adds last, is left out.
  set(libraries -Wl,-z,defs,--no-as-needed ${arg_LIBRARIES} -lpthread -Wl,--as-needed)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${name}/*.hpp)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  set(library "${folder}/libreprise-${name}.so")
  set(bytes "${folder}/reprise_${name}.inc")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${bytes}" BYPRODUCTS "${library}"
    COMMAND "${CMAKE_CXX_COMPILER}" ${compiler_words} ${toolchain} ${options} ${arg_OPTIONS}
            "-I${CMAKE_CURRENT_SOURCE_DIR}" ${sources} ${libraries} -o "${library}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${library}" "-DOUTPUT=${bytes}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedBytes.cmake"
    # The script leaves an equal file alone, which Make would take for out of date for ever.
    COMMAND "${CMAKE_COMMAND}" -E touch "${bytes}"
    DEPENDS ${sources} ${headers} ${arg_HEADERS} COMMENT "Building libreprise-${name}.so" VERBATIM)
  target_sources(${target} PRIVATE "${bytes}")
  target_include_directories(${target} PRIVATE "${folder}")

  if(REPRISE_BUILD_TESTS)
    # Nothing links these. They put the sources under our warnings and clang-tidy.
    add_library(reprise_${name}_objects OBJECT ${sources})
    reprise_own_code(reprise_${name}_objects)
    target_include_directories(reprise_${name}_objects PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
endfunction()

# Sets REPRISE_PRELOAD_LIBRARY to the built file. Where the library cannot work, it does nothing.
function(reprise_embed_preload target)
  # A 32-bit glibc has two sets of time functions, for two sizes of time_t.
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    return()
  endif()
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles([[
    #include <features.h>
    #if !__GLIBC_PREREQ(2, 31)
    #error It lacks some of the functions that are replaced.
    #endif
    int main() { return 0; }
    ]] REPRISE_HAS_GLIBC)
  if(NOT REPRISE_HAS_GLIBC)
    return()
  endif()

  _reprise_embed_library(${target} preload
    # The compiler would turn malloc and memset into a call to calloc, inside calloc.
    OPTIONS -fno-builtin
    # Each function that is replaced must be found again in one of these.
    LIBRARIES -lm -ldl -lrt)
  set(REPRISE_PRELOAD_LIBRARY "${CMAKE_CURRENT_BINARY_DIR}/embedded/libreprise-preload.so"
      PARENT_SCOPE)
  if(REPRISE_BUILD_TESTS)
    # One file calls functions that another replaces.
    set_target_properties(reprise_preload_objects PROPERTIES UNITY_BUILD OFF)
  endif()
endfunction()

# Sets REPRISE_HAS_STEPPER. Neither Zydis nor libdw is linked to the target, or to a game.
function(reprise_embed_stepper target)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES Zydis)
  if(NOT REPRISE_HAS_STEPPER)
    unset(REPRISE_HAS_STEPPER CACHE)  # They may have been installed since.
  endif()
  check_cxx_source_compiles([[
    #include <Zydis/Zydis.h>
    #include <elfutils/libdw.h>
    #if !defined(__linux__) || !defined(__x86_64__) || !__GLIBC_PREREQ(2, 31)
    #error The stepper is for x86-64 Linux.
    #endif
    int main() { return ZydisDecoderDecodeFull(0, 0, 0, 0, 0) == 0; }
    ]] REPRISE_HAS_STEPPER)
  if(REPRISE_HAS_STEPPER)
    _reprise_embed_library(${target} stepper LIBRARIES -lZydis
                           HEADERS reprise/formats/execution.hpp)
  endif()
endfunction()
