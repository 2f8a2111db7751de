# reprise_embed_preload(TARGET) builds the library in the calling directory's preload/, and lets the
# target write `#include "reprise_preload.inc"` for its bytes. It sets REPRISE_PRELOAD_LIBRARY to
# the built file. Where the library cannot work, it does nothing.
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

  # It runs before the program's own runtime is up, so it must have no sanitizer, coverage or LTO.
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
    # The compiler would turn malloc and memset into a call to calloc, inside calloc.
    -fno-builtin
    # The usual model may call malloc.
    -ftls-model=initial-exec)
  # Each function that is replaced must be found again in one of these. The C++ runtime, which the
  # compiler adds after them, is left out.
  set(libraries -Wl,-z,defs,--no-as-needed -lm -ldl -lpthread -lrt -Wl,--as-needed)

  file(GLOB sources CONFIGURE_DEPENDS preload/*.cpp)
  file(GLOB headers CONFIGURE_DEPENDS preload/*.hpp)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  set(library "${folder}/libreprise-preload.so")
  set(bytes "${folder}/reprise_preload.inc")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${bytes}" BYPRODUCTS "${library}"
    COMMAND "${CMAKE_CXX_COMPILER}" ${compiler_words} ${toolchain} ${options}
            "-I${CMAKE_CURRENT_SOURCE_DIR}" ${sources} ${libraries} -o "${library}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${library}" "-DOUTPUT=${bytes}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedBytes.cmake"
    # The script leaves an equal file alone, which Make would take for out of date for ever.
    COMMAND "${CMAKE_COMMAND}" -E touch "${bytes}"
    DEPENDS ${sources} ${headers} COMMENT "Building the preloaded library" VERBATIM)
  target_sources(${target} PRIVATE "${bytes}")
  target_include_directories(${target} PRIVATE "${folder}")
  set(REPRISE_PRELOAD_LIBRARY "${library}" PARENT_SCOPE)

  if(REPRISE_BUILD_TESTS)
    # Nothing links these. They put the sources under our warnings and clang-tidy.
    add_library(reprise_preload_objects OBJECT ${sources})
    reprise_own_code(reprise_preload_objects)
    target_include_directories(reprise_preload_objects PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    # One file calls functions that another replaces.
    set_target_properties(reprise_preload_objects PROPERTIES UNITY_BUILD OFF)
  endif()
endfunction()
