// Builds the user's program with CMake, for one build of the matrix, in a folder of its own.
#pragma once

#include <reprise/builds/compilers.hpp>

namespace reprise {

/// A script for CMAKE_PROJECT_TOP_LEVEL_INCLUDES that adds -g, so that a report can name source
/// lines. The generated code stays the same. A cross build cannot be stepped, and is spared the
/// time.
inline constexpr std::string_view debug_information_script = R"(if(NOT CMAKE_CROSSCOMPILING)
  add_compile_options("$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:-g>"
                      "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-g>")
endif()
)";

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
