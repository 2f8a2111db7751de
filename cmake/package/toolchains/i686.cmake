# 32-bit x86 with SSE2: a 32-bit size_t, and doubles aligned to four bytes.
include("${CMAKE_CURRENT_LIST_DIR}/i686-x87.cmake")
set(CMAKE_C_FLAGS_INIT "-msse2 -mfpmath=sse")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
