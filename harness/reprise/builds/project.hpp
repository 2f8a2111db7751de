// Finds the user's CMake project from the build folder that this program lies in, so that a matrix
// needs no set-up.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

/// What the running program's own CMake build folder says about its project. All is empty
/// for a program that lies in no build folder.
struct Project {
  std::filesystem::path build_folder;
  std::filesystem::path source;
  std::filesystem::path toolchains;
  /// The -D arguments with which another build finds Reprise where this one did.
  std::vector<std::string> cmake_arguments;

  /// Throws Error if the folder has no CMakeCache.txt.
  static Project in(const std::filesystem::path& build_folder);
  /// From the nearest build folder above the program.
  static Project of_program(const std::filesystem::path& program);
};

}  // namespace reprise
