// Builds the user's program with CMake, for one build of the matrix, in a folder of its own.
#pragma once

#include <reprise/builds/compilers.hpp>

namespace reprise {

/// What a build made.
struct BuiltProgram {
  std::filesystem::path path;
  Compiler compiler;  ///< Of its C++.
};

/// Configures the build's folder if need be, builds the list's target there with `jobs` compilers
/// at once. Throws Error, with the end of the tools' output, or if CMake chose other compilers than
/// the build names.
BuiltProgram build_with_cmake(const BuildList& list, const Build& build, std::size_t jobs);

}  // namespace reprise
