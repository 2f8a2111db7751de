# reprise_add_imports_test(PROGRAM LIBRARY [ALLOW name...] [OBJDUMP program]) makes a CTest test in
# which PROGRAM runs `imports` on LIBRARY.
function(reprise_add_imports_test program library)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" OBJDUMP ALLOW)
  list(TRANSFORM arg_ALLOW PREPEND "--allow=")
  list(TRANSFORM arg_OBJDUMP PREPEND "--objdump=")
  add_test(NAME "${library}.imports"
           COMMAND ${program} imports "$<TARGET_FILE:${library}>" ${arg_ALLOW} ${arg_OBJDUMP})
  # CTest hides the output of a pass. A skip outranks a failure there, so it must match none.
  set_tests_properties("${library}.imports" PROPERTIES
    SKIP_REGULAR_EXPRESSION ": 0 varying. the search for fused instructions was skipped")
endfunction()
