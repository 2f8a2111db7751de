// What compiled a user's code. Reprise's own libraries may have come from another compiler, so this
// is a macro, which the user's compiler expands.
#pragma once

#include <boost/config.hpp>

#include <string>
#include <string_view>

// CMake defines REPRISE_C_COMPILER where a project's C compiler is not its C++ compiler's twin.
#ifdef REPRISE_C_COMPILER
#define REPRISE_NOTE_C ", C compiler " REPRISE_C_COMPILER
#else
#define REPRISE_NOTE_C ""
#endif

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#define REPRISE_NOTE_FAST_MATH "; fast math"
#else
#define REPRISE_NOTE_FAST_MATH ""
#endif

#if defined(__FMA__) || defined(__FP_FAST_FMA) || defined(__ARM_FEATURE_FMA)
#define REPRISE_NOTE_FMA "; has FMA"
#else
#define REPRISE_NOTE_FMA ""
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#define REPRISE_NOTE_X87 "; x87"
#else
#define REPRISE_NOTE_X87 ""
#endif

#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#define REPRISE_NOTE_O0 "; unoptimised"
#else
#define REPRISE_NOTE_O0 ""
#endif

#define REPRISE_COMPILED_BY                                                      \
  ::reprise::CompiledBy {                                                        \
    BOOST_COMPILER REPRISE_NOTE_C,                                               \
        REPRISE_NOTE_FAST_MATH REPRISE_NOTE_FMA REPRISE_NOTE_X87 REPRISE_NOTE_O0 \
  }

namespace reprise {

struct CompiledBy {
  const char* compiler = "";
  const char* arithmetic = "";  ///< What the code can see of the flags that change results.
};

/// The compiler, library and target; then, each after a semicolon, the notes on arithmetic.
std::string describe_build(CompiledBy compiled_by);

/// Whether two builds so described have compilers of the same makers, for the same target. They
/// then evaluate arguments in the same order, whatever their versions, libraries and flags.
bool have_one_argument_order(std::string_view build_a, std::string_view build_b);

}  // namespace reprise
