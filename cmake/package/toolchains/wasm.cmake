# WebAssembly, as a command-line program for Node. Needs Emscripten 4 or later on the PATH.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE reprise_emscripten
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT reprise_emscripten)
  message(FATAL_ERROR "Emscripten 4 or later is not on the PATH. Install emsdk or conda-forge's "
                      "emscripten: Debian's is too old for C++20.")
endif()
include("${reprise_emscripten}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
# The real file system, and a heap and stack like a native program's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sSTACK_SIZE=8MB")
# Above -O1 the link runs Binaryen over the whole program, which is slow.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT -O1)
