# `cpack` makes a .tar.gz of the install, which works from any folder, and on Debian and its kin a .deb.
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER "reprise-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR "The Reprise project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "Replays a simulation from a seed and its inputs, and says where two runs part.
This package has the program, the C++ libraries and their CMake package.")
if(UNIX)
  # Folders get the umask of whoever packs them, and a package is for every user.
  set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_BINARY_DIR}/open-to-all.cmake")
  file(WRITE "${CPACK_PRE_BUILD_SCRIPTS}" [[
execute_process(COMMAND chmod -R go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
]])
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libboost-dev (>= ${reprise_oldest_boost}) | libboost${reprise_oldest_boost}-dev")
# For a build that compiles Reprise from the installed sources, as in a matrix, and for reprise-fuzz.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libfast-float-dev, libxxhash-dev, libfmt-dev, libcli11-dev, python3")
if(REPRISE_HAS_STEPPER)
  # Loaded only by the search for a source line.
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libzydis-dev, libdw-dev")
endif()

# CPack would pack the build folders and the history too; `git archive` makes a source package.
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
