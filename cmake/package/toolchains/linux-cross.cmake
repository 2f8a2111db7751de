# Shared by the toolchains for other Linux targets, which set `reprise_triple` first.
set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${reprise_triple}")
set(CMAKE_C_COMPILER "${reprise_triple}-gcc")
set(CMAKE_CXX_COMPILER "${reprise_triple}-g++")
# So that the emulator needs none of the target's libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
