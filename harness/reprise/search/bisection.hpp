// The binary search over commits that `bisect` makes.
#pragma once

#include <reprise/builds/history.hpp>
#include <reprise/compare/locate.hpp>

#include <string>
#include <vector>

namespace reprise {

/// The commit that changed the outcome.
struct Culprit {
  /// One commit or, where others were skipped, all that it may be, the latest first.
  std::vector<std::string> suspects;
  std::string last_same;  ///< The latest commit before it that has the old outcome.
  std::string merge{};    ///< What brought it in, if it is on a side branch.
};

/// `good` must be an ancestor of `bad`. Gives nothing if they agree. Tells of each commit on
/// standard error. Throws Error if either end cannot be replayed, or git fails.
std::optional<Culprit> find_culprit(History& history, const std::filesystem::path& log,
                                    const LocateOptions& options, const std::string& good,
                                    const std::string& bad);

}  // namespace reprise
