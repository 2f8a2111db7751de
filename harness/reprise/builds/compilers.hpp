// A build that is called clang must have been compiled by clang, in every language. Otherwise the
// matrix would compare a compiler with itself.
#pragma once

#include <reprise/builds/build_list.hpp>

#include <map>
#include <string>

namespace reprise {

/// A compiler as CMake found it.
struct Compiler {
  std::filesystem::path path;
  /// "GNU", "Clang", "AppleClang", "MSVC". Empty for a language that only a subproject enables.
  std::string id;
  std::string version;
};

/// By CMake's name for the language, for those that the project has sources in.
using Compilers = std::map<std::string, Compiler>;

/// The C compiler that the build names, or else the twin of its C++ one: clang-14 for clang++-14.
/// Empty if there is no such program.
std::string c_compiler_of(const Build& build);

/// Throws Error unless CMake chose the compilers that the build names.
void expect_named_compilers(const Build& build, const Compilers& chosen);

/// Throws Error if the program's own `--version` names another compiler than CMake chose.
void expect_compiled_by(const Compiler& chosen, std::string_view version_text);

}  // namespace reprise
