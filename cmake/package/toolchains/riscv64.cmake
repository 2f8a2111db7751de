# RISC-V: every NaN that arithmetic makes is the canonical one.
set(reprise_triple riscv64-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-riscv64)
# g++ 12 calls a library for atomics narrower than a word.
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT -latomic)
