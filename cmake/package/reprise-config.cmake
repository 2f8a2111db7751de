if(TARGET reprise::harness)
  return()
endif()

# A game in C is linked as C++.
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

# The installed libraries serve one target and one standard library. Any other build compiles its own
# from the installed sources, and so does one that sets REPRISE_FROM_SOURCE.
include("${CMAKE_CURRENT_LIST_DIR}/Abi.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/reprise-abi.cmake")
if(REPRISE_FROM_SOURCE OR REPRISE_ALLOW_LAX_FP OR NOT reprise_abi STREQUAL reprise_installed_abi OR
   reprise_gcc_runtime LESS reprise_installed_gcc_runtime)
  message(STATUS "Reprise: building from its sources, for ${reprise_abi}")
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/source" "${CMAKE_BINARY_DIR}/reprise-from-source"
                   EXCLUDE_FROM_ALL)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)

# The public headers need Boost's. They are looked for first, since Boost's own package would define
# targets in the user's project, which may yet add a Boost of its own.
include("${CMAKE_CURRENT_LIST_DIR}/FindHeaders.cmake")
find_path(REPRISE_BOOST_INCLUDE_DIR boost/describe.hpp VALIDATOR _reprise_is_new_boost)
_reprise_find_boost()
if(NOT REPRISE_BOOST_INCLUDE_DIR)
  set(reprise_FOUND FALSE)
  string(CONCAT reprise_NOT_FOUND_MESSAGE "Reprise needs the headers of Boost "
         "${reprise_oldest_boost} or later. On Debian they are in ${reprise_boost_packages}.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/reprise-targets.cmake")
get_target_property(reprise_linked reprise::harness INTERFACE_LINK_LIBRARIES)
if(reprise_linked MATCHES "CLI11::CLI11" AND NOT TARGET CLI11::CLI11)
  find_dependency(CLI11 CONFIG)
endif()
set_property(TARGET reprise::base APPEND PROPERTY
             INTERFACE_INCLUDE_DIRECTORIES "${REPRISE_BOOST_INCLUDE_DIR}")

file(GLOB reprise_functions "${CMAKE_CURRENT_LIST_DIR}/functions/*.cmake")
foreach(reprise_function IN LISTS reprise_functions)
  include("${reprise_function}")
endforeach()
