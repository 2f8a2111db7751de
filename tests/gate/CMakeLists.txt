# A plug-in that shares no symbol with the program, and its next version.
foreach(version 1 2)
  add_library(camp_rules_${version} MODULE rules.cpp)
  reprise_own_code(camp_rules_${version})
  target_compile_definitions(camp_rules_${version} PRIVATE RULES_VERSION=${version})
  target_link_libraries(camp_rules_${version} PRIVATE reprise::base)
  target_link_options(camp_rules_${version} PRIVATE
    "$<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/rules.map>")
endforeach()

add_executable(camp camp.cpp)
reprise_own_code(camp)
target_link_libraries(camp PRIVATE reprise::harness ${CMAKE_DL_LIBS})
target_compile_options(camp PRIVATE -O1)

reprise_test(gate)
add_dependencies(gate_tests camp camp_rules_1 camp_rules_2)
target_compile_definitions(gate_tests PRIVATE CAMP="$<TARGET_FILE:camp>"
  RULES_1="$<TARGET_FILE:camp_rules_1>" RULES_2="$<TARGET_FILE:camp_rules_2>")
