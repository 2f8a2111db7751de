// The first stage of a matrix: each build is compiled and seen to start, or has its recorded traces
// read, so that it can be a side in comparisons.
#pragma once

#include <reprise/builds/build_list.hpp>
#include <reprise/run/replay.hpp>
#include <reprise/run/side.hpp>

namespace reprise {

/// A build made ready to give traces: its program built and seen to start, or its traces read.
struct PreparedBuild {
  Build build;
  Process program;
  std::vector<Trace> traces;
  std::string error;                   ///< Why it is not ready.
  std::filesystem::path made_program;  ///< Empty unless the matrix built it.

  /// Throws Error if its traces hold none of the whole log.
  Side side(const Replay& replay) const;
};

/// Builds them, up to `--jobs` compilers at once, and tells of each on standard error.
std::vector<PreparedBuild> prepare_builds(const BuildList& list, const TraceRequest& request);

}  // namespace reprise
