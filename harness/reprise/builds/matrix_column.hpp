// A matrix has a row for each build and a column for each log. This fills in one column: every
// build replays the log, and is compared with the reference, which is the first build.
#pragma once

#include <reprise/builds/prepared_build.hpp>
#include <reprise/compare/locate.hpp>
#include <reprise/formats/known_failures.hpp>

namespace reprise {

/// How one build did on one log.
struct MatrixCell {
  enum class Kind {
    no_trace,  ///< It could not be built or asked.
    finished,
    stopped,              ///< It crashed, threw or hung.
    diverged_after_load,  ///< It agreed, but not when it went on from a build's save.
  };

  Kind kind = Kind::no_trace;
  std::size_t group = 0;  ///< Builds that agree share one. The reference's is 0.
  bool is_known = false;  ///< It diverged, as the list of known failures says that it does.
};

struct MatrixColumn {
  /// A check for each build, and one or two for saves. A group's first build has the group's
  /// finding.
  Verdict verdict;
  std::vector<MatrixCell> cells;  ///< One for each build.
};

/// The name of the result for going on from each other's saves.
inline constexpr std::string_view saves_check = "saves";

/// The parts of the `diff` command that reproduces a finding, apart from its log and builds.
struct DiffInvocation {
  std::string program;
  CommandLine options;
};

/// Groups the builds by their traces, and locates where each group diverges from the reference,
/// which is the first. Those that agree with it then continue from each other's saves.
MatrixColumn compare_builds(const Replay& replay, std::span<const PreparedBuild> builds,
                            const LocateOptions& options, const KnownFailures& known,
                            const DiffInvocation& diff);

}  // namespace reprise
