# 64-bit ARM: fused multiply-add by default, an unsigned char, and casts that saturate.
set(reprise_triple aarch64-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
