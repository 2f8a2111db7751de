# The headers that programs include. These are installed, with all that they include and no others.
set(reprise_api_headers
  harness.hpp recorder.hpp save.hpp economy.hpp reprise.h
  base/draw.hpp base/fill.hpp base/portable_math.hpp base/rng.hpp base/strict_fp.hpp base/tick.hpp
  math/portable.hpp
  state/bytes.hpp state/diff.hpp state/fields.hpp state/from_json.hpp state/hash.hpp state/json_parse.hpp
  state/to_json.hpp state/visitor.hpp
  idle/actions.hpp idle/simulation.hpp
  world/balance.hpp world/day_loop.hpp world/scenario.hpp world/simulation.hpp)

function(_reprise_install_headers)
  set(pending ${reprise_api_headers})
  set(installed "")
  while(pending)
    list(POP_FRONT pending header)
    if(header IN_LIST installed)
      continue()
    endif()
    list(APPEND installed "${header}")
    set(file "${PROJECT_SOURCE_DIR}/core/reprise/${header}")
    if(NOT EXISTS "${file}")
      set(file "${PROJECT_SOURCE_DIR}/harness/reprise/${header}")
    endif()
    cmake_path(GET header PARENT_PATH folder)
    install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/reprise/${folder}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" includes REGEX "^#include <reprise/")
    list(TRANSFORM includes REPLACE "^#include <reprise/([^>]+)>.*" "\\1")
    list(APPEND pending ${includes})
  endwhile()
endfunction()
