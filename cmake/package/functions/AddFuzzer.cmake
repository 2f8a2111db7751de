function(_reprise_need_clang cause)
  message(FATAL_ERROR "${cause}Fuzzing needs clang for every language. Configure a new build "
                      "folder with -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ "
                      "-DREPRISE_BUILD_FUZZERS=ON.")
endfunction()

# Compiles a target, and each library of this build that it links, for libFuzzer, ASan and UBSan.
function(_reprise_instrument target)
  if(NOT TARGET "${target}")
    return()
  endif()
  get_property(real TARGET ${target} PROPERTY ALIASED_TARGET)
  if(real)
    set(target ${real})
  endif()
  get_property(is_imported TARGET ${target} PROPERTY IMPORTED)
  get_property(is_done TARGET ${target} PROPERTY REPRISE_INSTRUMENTED)
  if(is_imported OR is_done)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY REPRISE_INSTRUMENTED ON)

  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    # From the target's own folder, since a subproject may be the only one that enables C.
    get_property(folder TARGET ${target} PROPERTY BINARY_DIR)
    get_directory_property(c_id DIRECTORY "${folder}" DEFINITION CMAKE_C_COMPILER_ID)
    if(sources MATCHES "\\.c(;|$)" AND c_id AND NOT c_id STREQUAL "Clang")
      _reprise_need_clang("${target} has C sources, and the C compiler is ${c_id}. ")
    endif()
    set(sanitizers -fsanitize=fuzzer-no-link,address,undefined)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-sanitize-recover=all
                           -fno-omit-frame-pointer -gline-tables-only)
    # ASan alone misses an index that is past a vector's size and within its capacity.
    target_compile_definitions(${target} PRIVATE
                               _GLIBCXX_ASSERTIONS FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
  get_property(own TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  foreach(library IN LISTS own passed_on)
    _reprise_instrument("${library}")
  endforeach()
endfunction()

# Links a program with libFuzzer, less its main().
function(_reprise_link_libfuzzer target)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    _reprise_need_clang("")
  endif()
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" --rtlib=compiler-rt -print-libgcc-file-name
                  OUTPUT_VARIABLE builtins OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "clang_rt.builtins" "clang_rt.fuzzer_no_main" libfuzzer "${builtins}")
  if(NOT EXISTS "${libfuzzer}")
    string(REGEX MATCH "^[0-9]+" major "${CMAKE_CXX_COMPILER_VERSION}")
    message(FATAL_ERROR "Fuzzing needs ${libfuzzer}. On Debian install libclang-rt-${major}-dev.")
  endif()
  # Whole, so that its place on the link line does not matter.
  set_property(TARGET ${target} APPEND PROPERTY
               LINK_LIBRARIES "$<LINK_LIBRARY:WHOLE_ARCHIVE,${libfuzzer}>")
endfunction()

# reprise_add_fuzzer(TARGET) gives a program that calls reprise::main a save fuzzer and an input
# fuzzer for each of its simulations, for `reprise-fuzz` to run. It does nothing unless the build
# is configured with -DREPRISE_BUILD_FUZZERS=ON.
function(reprise_add_fuzzer target)
  if(NOT REPRISE_BUILD_FUZZERS)
    return()
  endif()
  target_compile_definitions(${target} PRIVATE REPRISE_FUZZER)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES reprise::fuzz)
  _reprise_link_libfuzzer(${target})
  # At the end, when the program has been given all its libraries.
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _reprise_instrument ${target})")
endfunction()
