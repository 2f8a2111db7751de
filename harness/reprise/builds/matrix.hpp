// The matrix builds a project with each of several toolchains, replays each log on every build, and
// compares each with the first build, the reference. Call plan_matrix, and then run_matrix.
#pragma once

#include <reprise/builds/matrix_column.hpp>
#include <reprise/checks/verify_options.hpp>
#include <reprise/run/program.hpp>

#include <span>
#include <string>
#include <vector>

namespace reprise {

struct MatrixOptions {
  std::vector<std::string> paths;  ///< Logs or folders; by default those of the list of builds.
  std::vector<std::string> only;   ///< The builds to compare with the reference; all if empty.
  std::string file;                ///< The list of builds, if it is not in the usual place.
  std::string target;              ///< The CMake target; by default this program's name.
  std::string build_folder;        ///< This program's, if it does not lie in it.
  Shard shard;
  KnownFailuresChoice known;
  LocateOptions locate;
  CommandLine diff_options;  ///< `locate` as options of `diff`, to reproduce a finding with.
};

struct MatrixPlan {
  BuildList list;  ///< The reference, and this shard's builds.
  Hash digest{};   ///< Of the builds of all shards, and of what is compared.
};

/// Builds nothing. Throws Error for a bad list, or an unknown build.
MatrixPlan plan_matrix(const Program& program, const MatrixOptions& options);

struct Matrix {
  Results results;
  std::vector<PreparedBuild> builds;  ///< The rows; none if this shard has only the reference.
  std::vector<MatrixColumn> columns;  ///< One for each log.
};

/// Throws Error for a bad log, before anything is built.
Matrix run_matrix(const Program& program, const MatrixPlan& plan, const MatrixOptions& options);

/// On how many logs a control, a build that must diverge, did so.
std::size_t count_proofs(const Build& control, std::span<const MatrixColumn> columns);

}  // namespace reprise
