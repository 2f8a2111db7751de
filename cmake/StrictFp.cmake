# reprise::strict_fp: the flags under which floating-point code gives the same bits on every target.
add_library(reprise_strict_fp INTERFACE)
add_library(reprise::strict_fp ALIAS reprise_strict_fp)
set_target_properties(reprise_strict_fp PROPERTIES EXPORT_NAME strict_fp)

set(gcc "$<OR:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<COMPILE_LANG_AND_ID:C,GNU>>")
set(makers "GNU,Clang,AppleClang")
set(gcc_or_clang "$<OR:$<COMPILE_LANG_AND_ID:CXX,${makers}>,$<COMPILE_LANG_AND_ID:C,${makers}>>")

if(REPRISE_ALLOW_LAX_FP)
  target_compile_definitions(reprise_strict_fp INTERFACE REPRISE_ALLOW_LAX_FP)
elseif(MSVC)
  # Since Visual Studio 2022, /fp:precise does not contract. clang-cl has to be told.
  target_compile_options(reprise_strict_fp INTERFACE
    /fp:precise "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>")
else()
  target_compile_options(reprise_strict_fp INTERFACE
    # A fused multiply-add rounds once where other targets round twice.
    "$<${gcc_or_clang}:-ffp-contract=off>"
    # Makes sqrt the processor's own instruction. MinGW's library one is not correctly rounded.
    "$<${gcc_or_clang}:-fno-math-errno>"
    # Link-time optimisation would inline strict code into a lax caller and fuse it there.
    "$<${gcc_or_clang}:-fno-lto>")
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86)$")
    # g++ 12's vectorizer fuses in spite of -ffp-contract=off, so it must not have the instructions.
    target_compile_options(reprise_strict_fp INTERFACE "$<${gcc}:-mno-fma;-mno-fma4;-mno-avx512f>")
  endif()
endif()
