# Sets reprise_abi to a name that two builds share if one can link the other's libraries.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" reprise_abi)
set(reprise_abi_flags "${CMAKE_CXX_FLAGS} ${${reprise_abi}}")
string(REGEX MATCHALL "_GLIBCXX_DEBUG|_GLIBCXX_USE_CXX11_ABI=0" reprise_abi "${reprise_abi_flags}")
if(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES MATCHES "(^|;)c[+][+](;|$)" OR
   reprise_abi_flags MATCHES "-stdlib=libc")
  list(APPEND reprise_abi libc++)
endif()
list(APPEND reprise_abi ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_SIZEOF_VOID_P})
list(JOIN reprise_abi " " reprise_abi)

# Sets reprise_gcc_runtime to the release of GCC whose libraries are linked, by g++ or by clang; empty
# if there is none. Code built for a later release may need symbols that an earlier one lacks.
set(reprise_gcc_runtime "")
if(CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES MATCHES "/gcc/[^/;]+/([0-9]+)")
  set(reprise_gcc_runtime "${CMAKE_MATCH_1}")
endif()
