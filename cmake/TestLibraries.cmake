# REPRISE_BUILD_TESTS=ON requires the tests' libraries. Left unset, the tests are built if those are
# there, so that someone who only wants Reprise need not install them.
if(NOT DEFINED REPRISE_BUILD_TESTS AND NOT PROJECT_IS_TOP_LEVEL)
  set(REPRISE_BUILD_TESTS OFF)
endif()
if(DEFINED REPRISE_BUILD_TESTS AND NOT REPRISE_BUILD_TESTS)
  return()
endif()

find_package(GTest QUIET)
find_package(rapidcheck QUIET)
# MPFR is the judge of the portable math.
find_library(MPFR_LIBRARY mpfr)
find_path(MPFR_INCLUDE_DIR mpfr.h)

set(needs "need GoogleTest, GoogleMock, RapidCheck and MPFR")
if(TARGET GTest::gmock AND rapidcheck_FOUND AND MPFR_LIBRARY AND MPFR_INCLUDE_DIR)
  set(REPRISE_BUILD_TESTS ON)
elseif(REPRISE_BUILD_TESTS)
  message(FATAL_ERROR "The tests ${needs}. `./dev test` installs them on Debian and Ubuntu.")
else()
  message(STATUS "Leaving out the tests, which ${needs}")
endif()
