// What the `bisect` command does: it finds the commit that changed a log's outcome, in the
// repository of the current folder, and then where that commit's run diverges.
#pragma once

#include <reprise/builds/history.hpp>
#include <reprise/compare/locate.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/program.hpp>

#include <optional>
#include <string>

namespace reprise {

struct BisectOptions {
  std::string log;
  std::string good;    ///< A revision with the old outcome.
  std::string bad;     ///< A later one with the new.
  std::string cache;   ///< For the clone and its builds; by default inside .git.
  BuildRecipe recipe;  ///< What is left empty builds this program with CMake.
  LocateOptions locate;
};

struct Bisected {
  std::optional<Verdict> diff;  ///< Of the commit at fault; none if the two ends agree.
  std::string note_on_edits;    ///< A line about uncommitted edits, if there are any.
};

/// Gives `on_culprit` the lines that name the commit, before the slower work of the diff. Throws
/// Error if the revisions are unfit, or either end cannot be replayed.
Bisected bisect(const Program& program, BisectOptions options,
                FunctionRef<void(const std::string& lines)> on_culprit);

}  // namespace reprise
