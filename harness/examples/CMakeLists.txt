# Each example is a project of its own too, which finds the installed package.
add_subdirectory(farm)
reprise_own_code(farm)

add_subdirectory(legacy)
foreach(target legacy_game legacy_harness legacy_lockstep)
  reprise_own_code(${target})
endforeach()

# As reprise_own_code, whose standard and some of whose warnings are for C++ alone.
function(reprise_own_c_code target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  if(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -pedantic-errors -Wall -Wextra -Wshadow -Wconversion
                           -Wno-sign-conversion "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
  endif()
endfunction()

add_subdirectory(warren)
reprise_own_c_code(warren)

find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
  add_subdirectory(box2d)
  reprise_own_code(boxes)
else()
  message(STATUS "Leaving out the Box2D example: it needs Box2D 2.4 (libbox2d-dev on Debian)")
endif()
