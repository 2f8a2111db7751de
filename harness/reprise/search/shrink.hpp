// The two things that `shrink` can keep failing while it cuts a log down: a check, or a divergence
// between two builds.
#pragma once

#include <reprise/checks/verify.hpp>
#include <reprise/search/shrinker.hpp>

namespace reprise {

/// Shrinks a log for the first check that it fails. The options must leave out the golden. The
/// result names its data files from `destination`, a folder. Throws Error if the log passes. Safe
/// from any thread.
Shrunk shrink_log(const Program& program, const std::filesystem::path& log,
                  const std::filesystem::path& destination, VerifyOptions options);

/// Shrinks a log for the system in which two builds diverge. Each is named as for build_named. Of
/// `checks`, only the time-out and `thorough` count.
Shrunk shrink_for_builds(const std::string& build_a, const std::string& build_b,
                         const std::filesystem::path& log, const std::filesystem::path& destination,
                         const VerifyOptions& checks);

}  // namespace reprise
