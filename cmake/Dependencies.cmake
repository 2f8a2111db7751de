# Each library is used through its headers alone, which lets one source tree cross-compile with no
# foreign packages.
include(cmake/package/FindHeaders.cmake)

_reprise_find_boost()
_reprise_find_headers(REPRISE_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h
                      FastFloat FastFloat::fast_float)
_reprise_find_headers(REPRISE_XXHASH_H_INCLUDE_DIR xxhash.h xxHash xxHash::xxhash)
_reprise_find_headers(REPRISE_FMT_INCLUDE_DIR fmt/core.h fmt fmt::fmt-header-only)
_reprise_find_headers(REPRISE_CLI_INCLUDE_DIR CLI/CLI.hpp CLI11 CLI11::CLI11)

# Adds a library to REPRISE_DEPENDENCY_DIRS, or else to reprise_missing. ENTRY is its file or folder
# in the include folder.
function(_reprise_use_headers variable entry name debian_package)
  set(folder "${${variable}}")
  if(NOT folder)
    string(APPEND reprise_missing "  ${name}: ${debian_package}, or set ${variable}\n")
  elseif(CMAKE_CROSSCOMPILING)
    # A cross compiler must not see the host's libc headers, so it gets links to just these.
    set(links "${PROJECT_BINARY_DIR}/dependencies")
    file(MAKE_DIRECTORY "${links}")
    file(CREATE_LINK "${folder}/${entry}" "${links}/${entry}" SYMBOLIC)
    list(APPEND REPRISE_DEPENDENCY_DIRS "${links}")
  else()
    list(APPEND REPRISE_DEPENDENCY_DIRS "${folder}")
  endif()
  list(REMOVE_DUPLICATES REPRISE_DEPENDENCY_DIRS)
  return(PROPAGATE REPRISE_DEPENDENCY_DIRS reprise_missing)
endfunction()

set(REPRISE_DEPENDENCY_DIRS "")
set(reprise_missing "")
_reprise_use_headers(REPRISE_BOOST_INCLUDE_DIR boost "Boost ${reprise_oldest_boost} or later"
                     "${reprise_boost_packages}")
_reprise_use_headers(REPRISE_FAST_FLOAT_INCLUDE_DIR fast_float fast_float libfast-float-dev)
_reprise_use_headers(REPRISE_XXHASH_H_INCLUDE_DIR xxhash.h xxHash libxxhash-dev)
_reprise_use_headers(REPRISE_FMT_INCLUDE_DIR fmt fmt libfmt-dev)
_reprise_use_headers(REPRISE_CLI_INCLUDE_DIR CLI CLI11 libcli11-dev)
if(reprise_missing)
  message(FATAL_ERROR "Reprise needs the headers of these libraries. Each is given with its Debian "
                      "package; for another copy, add its prefix to CMAKE_PREFIX_PATH.\n"
                      "${reprise_missing}")
endif()

# The one exception: vcpkg compiles CLI11, and changes its header so that it cannot be used alone.
set(REPRISE_CLI11_LIBRARY "")
file(STRINGS "${REPRISE_CLI_INCLUDE_DIR}/CLI/CLI.hpp" is_cli11_compiled REGEX "define CLI11_COMPILE")
if(is_cli11_compiled)
  # The search for its header has loaded the package, unless the cache answered it.
  if(NOT TARGET CLI11::CLI11)
    find_package(CLI11 CONFIG REQUIRED HINTS "${REPRISE_CLI_INCLUDE_DIR}/.."
                 NO_CMAKE_FIND_ROOT_PATH)
  endif()
  set(REPRISE_CLI11_LIBRARY CLI11::CLI11)
endif()

find_package(Threads REQUIRED)
