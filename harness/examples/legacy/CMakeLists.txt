cmake_minimum_required(VERSION 4.4)
project(legacy LANGUAGES CXX)

if(NOT TARGET reprise::harness)
  find_package(reprise REQUIRED)
endif()
find_package(Threads REQUIRED)

# The game ships without exceptions or RTTI, as many do.
set(shipping_flags "$<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions;-fno-rtti>")

add_library(legacy_game STATIC game/game.cpp game/save.cpp)
target_link_libraries(legacy_game PUBLIC reprise::base Threads::Threads)
target_compile_options(legacy_game PRIVATE ${shipping_flags})

# The developer's program, which has every command.
add_library(legacy_harness OBJECT main.cpp)
target_link_libraries(legacy_harness PUBLIC reprise::harness)
add_executable(legacy)
target_link_libraries(legacy PRIVATE legacy_harness legacy_game)

# The player's program, which has the recorder and no harness.
add_library(legacy_lockstep OBJECT peer.cpp)
target_link_libraries(legacy_lockstep PUBLIC reprise::recorder)
target_compile_options(legacy_lockstep PRIVATE ${shipping_flags})
add_executable(legacy_peer)
target_link_libraries(legacy_peer PRIVATE legacy_lockstep legacy_game)
