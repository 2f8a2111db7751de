# 64-bit ARM by clang, with the cross g++'s library and linker.
include("${CMAKE_CURRENT_LIST_DIR}/aarch64.cmake")
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET "${reprise_triple}")
set(CMAKE_CXX_COMPILER_TARGET "${reprise_triple}")
