include(GoogleTest)

add_library(test_support STATIC support/support.cpp)
reprise_own_code(test_support)
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC REPRISE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC reprise::state GTest::gmock GTest::gtest_main rapidcheck)

add_library(test_allocations OBJECT support/allocations.cpp)
reprise_own_code(test_allocations)
target_include_directories(test_allocations PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# reprise_test(NAME library...) makes NAME_tests from the calling folder's *_test.cpp.
function(reprise_test name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_tests ${sources})
  reprise_own_code(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support reprise::strict_fp ${ARGN})
  # The libraries do the work, and optimising the tests would double their build time.
  target_compile_options(${name}_tests PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0>")
  if(REPRISE_HAS_STEPPER AND REPRISE_FIND_ORIGINS)
    target_compile_definitions(${name}_tests PRIVATE HAS_STEPPER)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900)
endfunction()

# reprise_manual_example(NAME PAGE library...) builds the first C++ block of docs/PAGE.
function(reprise_manual_example name page)
  set(manual "${PROJECT_SOURCE_DIR}/docs/${page}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
  file(READ "${manual}" text)
  string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
  add_executable(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  reprise_own_code(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# reprise_plant_faults(SOURCE HEADER [BEFORE AFTER]...) copies a source, given from the project's
# root, into the calling build folder. The copy includes HEADER, has each BEFORE replaced, and
# keeps the source's name for its lines.
function(reprise_plant_faults source header)
  file(READ "${PROJECT_SOURCE_DIR}/${source}" text)
  math(EXPR last "${ARGC} - 1")
  foreach(before RANGE 2 ${last} 2)
    math(EXPR after "${before} + 1")
    string(FIND "${text}" "${ARGV${before}}" place)
    if(place EQUAL -1)
      message(FATAL_ERROR "${source} no longer has the text: ${ARGV${before}}")
    endif()
    string(REPLACE "${ARGV${before}}" "${ARGV${after}}" text "${text}")
  endforeach()
  get_filename_component(name "${source}" NAME)
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}" @ONLY CONTENT
       "#include \"${header}\"\n#line 1 \"${PROJECT_SOURCE_DIR}/${source}\"\n${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${source}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder "${suite}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
