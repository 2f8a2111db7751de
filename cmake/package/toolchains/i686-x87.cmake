# 32-bit x86 as its compilers default: the x87 keeps 80 bits, so results differ.
set(reprise_triple i686-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/linux-cross.cmake")
