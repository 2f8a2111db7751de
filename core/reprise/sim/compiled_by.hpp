// What compiled a user's code. Reprise's own libraries may have come from another compiler, so this
// is a macro, which the user's compiler expands.
#pragma once

#include <reprise/base/arithmetic_notes.h>

#include <boost/config.hpp>

#include <string>
#include <string_view>

// CMake defines REPRISE_C_COMPILER where a project's C compiler is not its C++ compiler's twin.
#ifdef REPRISE_C_COMPILER
#define REPRISE_NOTE_C ", C compiler " REPRISE_C_COMPILER
#else
#define REPRISE_NOTE_C ""
#endif

#define REPRISE_COMPILED_BY \
  ::reprise::CompiledBy { BOOST_COMPILER REPRISE_NOTE_C, REPRISE_ARITHMETIC_NOTES }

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
