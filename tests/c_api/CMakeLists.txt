enable_language(C)

set(game harness/examples/warren)
reprise_plant_faults(${game}/warren.c fault.h
  "double g_camera;" "double g_camera; uint32_t g_meals;"
  "--rabbit->energy;" "--rabbit->energy; if (has_fault(\"unhashed\")) ++g_meals;"
  "rabbit->energy = MOST_ENERGY / 4;"
  "rabbit->energy = MOST_ENERGY / 4 + (has_fault(\"unset\") ? rabbit->energy % 7 : 0);"
  "  bury();"
  "  if (g_day == 37 && has_fault(\"early\")) { g_rabbits->next->energy = 0; } bury();"
  "graze(rabbit);"
  "{ graze(rabbit); if (g_day == 37 && rabbit->id == 3 && has_fault(\"draw\")) ROLL(2); }"
  "grow(worker);
  reprise_end_system(tick);"
  "{ grow(worker); } if (g_day == 37 && (has_fault(\"value\") || has_fault(\"sparkle-and-value\"))) { g_last_id += 100; }
  if (!has_fault(\"unended-first\")) reprise_end_system(tick);"
  "reprise_end_system(tick);
}"
  "if (!has_fault(\"unended-last\")) reprise_end_system(tick);
}")
reprise_plant_faults(${game}/save.c fault.h
  "put(&out, g_dice, 4);" "if (!has_fault(\"dropped\")) put(&out, g_dice, 4);"
  "g_dice = get(&in, 4);" "if (!has_fault(\"dropped\")) g_dice = get(&in, 4);")
reprise_plant_faults(${game}/adapter.c fault.h "return reprise_main(" "spoil(&sim); return reprise_main(")

set(planted "${CMAKE_CURRENT_BINARY_DIR}")
add_library(faulty_warren_game STATIC "${planted}/warren.c" "${planted}/save.c"
            "${PROJECT_SOURCE_DIR}/${game}/fields.c" fault.c)
target_include_directories(faulty_warren_game PUBLIC "${PROJECT_SOURCE_DIR}/${game}" .)
target_link_libraries(faulty_warren_game PUBLIC reprise::state)
target_compile_options(faulty_warren_game PUBLIC "$<$<NOT:$<BOOL:${MSVC}>>:-g>")
add_executable(faulty_warren "${planted}/adapter.c")
target_link_libraries(faulty_warren PRIVATE faulty_warren_game reprise::harness)
add_executable(warren_peer peer.c)
target_link_libraries(warren_peer PRIVATE faulty_warren_game reprise::recorder)
foreach(target faulty_warren_game faulty_warren warren_peer)
  reprise_own_c_code(${target})
endforeach()

reprise_test(c_api)
add_dependencies(c_api_tests warren faulty_warren warren_peer reprise_installable)
target_compile_definitions(c_api_tests PRIVATE REPRISE_PROGRAMS="$<TARGET_FILE_DIR:warren>"
  REPRISE_BINARY_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}")
