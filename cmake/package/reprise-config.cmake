if(TARGET reprise::harness)
  return()
endif()

# The installed libraries serve one target and one standard library. Any other builds its own from
# the installed sources, and so does a build that sets REPRISE_FROM_SOURCE.
include("${CMAKE_CURRENT_LIST_DIR}/Abi.cmake")
file(READ "${CMAKE_CURRENT_LIST_DIR}/reprise-abi.txt" reprise_installed_abi)
if(REPRISE_FROM_SOURCE OR REPRISE_ALLOW_LAX_FP OR NOT reprise_abi STREQUAL reprise_installed_abi)
  message(STATUS "Reprise: building from its sources, for ${reprise_abi}")
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/source" "${CMAKE_BINARY_DIR}/reprise-from-source"
                   EXCLUDE_FROM_ALL)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)

# The public headers need Boost.Describe; every other library is compiled in.
find_path(REPRISE_BOOST_INCLUDE_DIR boost/describe.hpp)
if(NOT REPRISE_BOOST_INCLUDE_DIR)
  set(reprise_FOUND FALSE)
  set(reprise_NOT_FOUND_MESSAGE
      "Reprise needs the headers of Boost 1.81 or later. On Debian install libboost1.81-dev.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/reprise-targets.cmake")
set_property(TARGET reprise::base APPEND PROPERTY
             INTERFACE_INCLUDE_DIRECTORIES "${REPRISE_BOOST_INCLUDE_DIR}")

file(GLOB reprise_functions "${CMAKE_CURRENT_LIST_DIR}/functions/*.cmake")
foreach(reprise_function IN LISTS reprise_functions)
  include("${reprise_function}")
endforeach()
