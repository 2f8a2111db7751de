# 32-bit ARM with hardware floating point.
set(reprise_triple arm-linux-gnueabihf)
include("${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm)
