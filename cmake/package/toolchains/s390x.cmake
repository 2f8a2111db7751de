# IBM Z: big-endian.
set(reprise_triple s390x-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-s390x)
