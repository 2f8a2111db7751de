# Each example is a project of its own too, which finds the installed package.
add_subdirectory(farm)
reprise_own_code(farm)

add_subdirectory(legacy)
foreach(target legacy_game legacy_harness legacy_lockstep)
  reprise_own_code(${target})
endforeach()

find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
  add_subdirectory(box2d)
  reprise_own_code(boxes)
else()
  message(STATUS "Leaving out the Box2D example: it needs Box2D 2.4 (libbox2d-dev on Debian)")
endif()
