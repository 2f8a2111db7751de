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
