# reprise_add_imports_test(PROGRAM LIBRARY [ALLOW symbol...]) makes a CTest test in which PROGRAM
# checks that LIBRARY calls no varying libm function, clock or rand.
function(reprise_add_imports_test program library)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" ALLOW)
  list(TRANSFORM arg_ALLOW PREPEND "--allow=")
  add_test(NAME "${library}.imports"
           COMMAND ${program} imports "$<TARGET_FILE:${library}>" ${arg_ALLOW})
endfunction()
