# The library that `verify` preloads into a disturbed replay. It runs before the program's own
# runtime is up, so it takes none of the project's flags: no sanitizer, coverage or LTO.
foreach(config IN ITEMS "" ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  string(TOUPPER "_${config}" suffix)
  string(REGEX REPLACE "^_$" "" suffix "${suffix}")
  set(CMAKE_CXX_FLAGS${suffix} "")
  set(CMAKE_MODULE_LINKER_FLAGS${suffix} "")
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION${suffix} OFF)
endforeach()
set(CMAKE_CXX_STANDARD_LIBRARIES "")
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "" COMPILE_OPTIONS "" LINK_OPTIONS "")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_preload MODULE EXCLUDE_FROM_ALL ${sources})
set_target_properties(reprise_preload PROPERTIES
  LINK_LIBRARIES ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
  CXX_VISIBILITY_PRESET hidden
  # One file calls functions that another replaces.
  UNITY_BUILD OFF)
reprise_own_code(reprise_preload)
target_include_directories(reprise_preload PRIVATE ..)
target_compile_options(reprise_preload PRIVATE
  -O2
  # These would need the C++ runtime.
  -fno-exceptions -fno-rtti -fno-threadsafe-statics
  # A thread that is cancelled in a wait unwinds through this code.
  -fasynchronous-unwind-tables
  # The compiler would turn malloc and memset into a call to calloc, inside calloc.
  -fno-builtin
  # The usual model may call malloc.
  -ftls-model=initial-exec)
target_link_options(reprise_preload PRIVATE -nodefaultlibs -s LINKER:-z,defs,--no-as-needed)
# Each function that is replaced must be found again in one of these.
target_link_libraries(reprise_preload PRIVATE -lm -ldl -lpthread -lrt -lc -lgcc)
