# reprise_add_description(PROGRAM LIBRARY FILE) is for a FILE that `describe` wrote from LIBRARY, and
# that PROGRAM includes. It makes a CTest test that fails when the game has a member that FILE lacks.
function(reprise_add_description program library file)
  cmake_path(ABSOLUTE_PATH file)
  if(NOT MSVC)
    # FILE names private members.
    target_compile_options(${program} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-access-control>")
    target_compile_options(${library} PRIVATE -g
      # It would leave out each class whose constructor lies in another library.
      "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fstandalone-debug>")
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    cmake_path(GET file FILENAME name)
    add_test(NAME "${program}.${name}"
             COMMAND ${program} describe "$<TARGET_FILE:${library}>" --check "${file}")
  endif()
endfunction()
