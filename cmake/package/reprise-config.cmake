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
