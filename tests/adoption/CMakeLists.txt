# The example game again, with faults that the environment variable FAULT switches on. Each goes
# into a line that is there already, so that draws keep their line numbers.
set(game "${PROJECT_SOURCE_DIR}/harness/examples/legacy/game")

reprise_plant_faults(harness/examples/legacy/game/game.cpp fault.hpp
  "harvest(towns_[i]);"
  "{ harvest(towns_[i]); if (i == 3 && day_ == 37 && (has_fault(\"draw\") || (has_fault(\"workers\") && threads_ == 1))) towns_[i].dice_.roll(2); }"
  "void Game::march() {"
  "void Game::march() { if (day_ == 37 && has_fault(\"value\")) towns_[5].walls_ = Fixed::of(99);")
reprise_plant_faults(harness/examples/legacy/game/save.cpp fault.hpp
  "out.fixed(town.walls_);" "if (!has_fault(\"dropped\")) out.fixed(town.walls_);"
  "town.walls_ = in.fixed();" "if (!has_fault(\"dropped\")) town.walls_ = in.fixed();")

add_library(faulty_game STATIC
            "${CMAKE_CURRENT_BINARY_DIR}/game.cpp" "${CMAKE_CURRENT_BINARY_DIR}/save.cpp")
reprise_own_code(faulty_game)
target_include_directories(faulty_game PRIVATE "${game}" .)
target_link_libraries(faulty_game PUBLIC reprise::base Threads::Threads)
add_executable(faulty_legacy)
target_link_libraries(faulty_legacy PRIVATE legacy_harness faulty_game)
add_executable(faulty_peer)
target_link_libraries(faulty_peer PRIVATE legacy_lockstep faulty_game)

reprise_test(adoption reprise::recorder Threads::Threads)
add_dependencies(adoption_tests farm legacy legacy_peer faulty_legacy faulty_peer)
target_compile_definitions(adoption_tests PRIVATE REPRISE_PROGRAMS="$<TARGET_FILE_DIR:legacy>"
                           REPRISE_PEER_OBJECT="$<TARGET_OBJECTS:legacy_lockstep>")
if(TARGET boxes)
  add_dependencies(adoption_tests boxes)
  target_compile_definitions(adoption_tests PRIVATE REPRISE_HAS_BOX2D)
endif()
