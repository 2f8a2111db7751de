# Finds the headers of the libraries that Reprise uses. The build and the installed package share it.

set(reprise_oldest_boost 1.81)
set(reprise_boost_packages "libboost-dev (libboost1.81-dev on Debian 12)")

# A VALIDATOR for find_path, so that an old Boost does not hide a newer one.
function(_reprise_is_new_boost result folder)
  set(version 0)
  if(EXISTS "${folder}/boost/version.hpp")
    file(STRINGS "${folder}/boost/version.hpp" version REGEX "^#define BOOST_LIB_VERSION ")
    string(REGEX REPLACE ".*\"([0-9]+)_([0-9]+).*" "\\1.\\2" version "${version}")
  endif()
  if(version VERSION_LESS reprise_oldest_boost)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# _reprise_find_headers(VARIABLE HEADER PACKAGE TARGET [find_path's options]) caches the folder that
# holds HEADER, unless the user has set VARIABLE. The library's own CMake package is asked first, and
# then the header is looked for. Both are tried where the user points, as with CMAKE_PREFIX_PATH,
# before either is tried on the system.
function(_reprise_find_headers variable header package target)
  foreach(places IN ITEMS "NO_CMAKE_SYSTEM_PATH;NO_SYSTEM_ENVIRONMENT_PATH" "")
    if(${variable})
      return()
    endif()
    if(NOT TARGET ${target})
      find_package(${package} CONFIG QUIET ${places})
    endif()
    if(TARGET ${target})
      get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
      find_path(${variable} "${header}" PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
                ${ARGN})
    endif()
    find_path(${variable} "${header}" ${places} NO_CMAKE_FIND_ROOT_PATH ${ARGN})
  endforeach()
  # A cross build searches its target's folders, and these headers serve any target.
  find_path(${variable} "${header}" PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH
            ${ARGN})
endfunction()

# Caches REPRISE_BOOST_INCLUDE_DIR, which is false if there is no Boost that is new enough.
function(_reprise_find_boost)
  if(REPRISE_BOOST_INCLUDE_DIR)
    set(is_new TRUE)
    _reprise_is_new_boost(is_new "${REPRISE_BOOST_INCLUDE_DIR}")
    if(NOT is_new)
      set(folder "${REPRISE_BOOST_INCLUDE_DIR}")
      unset(REPRISE_BOOST_INCLUDE_DIR CACHE)
      message(FATAL_ERROR "REPRISE_BOOST_INCLUDE_DIR: ${folder} holds no Boost "
                          "${reprise_oldest_boost} or later. Configure again to search for one.")
    endif()
  endif()
  _reprise_find_headers(REPRISE_BOOST_INCLUDE_DIR boost/describe.hpp Boost Boost::headers
                        VALIDATOR _reprise_is_new_boost)
endfunction()
