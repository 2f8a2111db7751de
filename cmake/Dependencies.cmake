# Every library is used header-only, which lets one source tree cross-compile with no foreign
# packages. A cross compiler must not see the host's libc headers, so it gets a folder of links to
# just these.
set(reprise_header_probes
    boost/describe.hpp fast_float/fast_float.h xxhash.h fmt/core.h CLI/CLI.hpp)
set(reprise_header_packages
    libboost1.81-dev libfast-float-dev libxxhash-dev libfmt-dev libcli11-dev)

set(REPRISE_DEPENDENCY_DIRS "")
foreach(probe package IN ZIP_LISTS reprise_header_probes reprise_header_packages)
  string(REGEX MATCH "^[^/]+" entry "${probe}")
  string(MAKE_C_IDENTIFIER "REPRISE_${entry}_INCLUDE_DIR" folder)
  string(TOUPPER "${folder}" folder)
  find_path(${folder} "${probe}" PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${folder})
    message(FATAL_ERROR "Reprise needs <${probe}>. On Debian install ${package}; "
                        "elsewhere set ${folder} to the folder that holds it.")
  endif()
  if(CMAKE_CROSSCOMPILING)
    set(links "${PROJECT_BINARY_DIR}/dependencies")
    file(MAKE_DIRECTORY "${links}")
    file(CREATE_LINK "${${folder}}/${entry}" "${links}/${entry}" SYMBOLIC)
    list(APPEND REPRISE_DEPENDENCY_DIRS "${links}")
  else()
    list(APPEND REPRISE_DEPENDENCY_DIRS "${${folder}}")
  endif()
endforeach()
list(REMOVE_DUPLICATES REPRISE_DEPENDENCY_DIRS)

if(EXISTS "${REPRISE_BOOST_INCLUDE_DIR}/boost/version.hpp")
  file(STRINGS "${REPRISE_BOOST_INCLUDE_DIR}/boost/version.hpp" boost_version
       REGEX "^#define BOOST_VERSION ")
  string(REGEX MATCH "[0-9]+" boost_version "${boost_version}")
  if(boost_version LESS 108100)
    message(FATAL_ERROR "Reprise needs Boost 1.81 or later. On Debian install libboost1.81-dev.")
  endif()
endif()

find_package(Threads REQUIRED)
