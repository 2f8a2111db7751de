// reprise-matrix.json: the builds to compare. docs/ci.md specifies it.
#pragma once

#include <reprise/builds/project.hpp>
#include <reprise/platform/process.hpp>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace reprise {

/// One row of the matrix. It is one of: a program or traces made elsewhere, a CMake preset, or a
/// toolchain with its flags.
struct Build {
  std::string name;
  std::filesystem::path program;
  std::filesystem::path traces;
  std::string preset;
  std::filesystem::path toolchain;
  std::string compiler;
  std::string c_compiler;  ///< By default the twin of `compiler`.
  std::string flags;
  std::vector<std::string> cmake;
  std::filesystem::path folder;
  CommandLine runner;
  std::map<std::string, std::string> environment;
  std::vector<std::string> packages;  ///< Debian's, to name when something is missing.
  bool is_control = false;            ///< It must diverge, which proves that the logs can tell.
};

/// The builds, and the project that they are builds of.
struct BuildList {
  std::filesystem::path source;
  std::string target;
  std::vector<std::string> logs;
  std::vector<std::string> cmake;  ///< For every build but a preset.
  std::vector<Build> builds;       ///< The first is the reference.
};

inline constexpr std::string_view build_list_name = "reprise-matrix.json";

/// With no file, the standard builds of the project's project. Throws Error.
BuildList read_build_list(const std::filesystem::path& file, const Project& project);

/// The reference and the builds named; all, if none is. Throws Error for an unknown name.
std::vector<Build> choose_builds(const std::vector<Build>& all, std::span<const std::string> names);

}  // namespace reprise
