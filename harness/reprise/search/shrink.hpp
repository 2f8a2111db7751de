#pragma once

#include <reprise/checks/verify.hpp>
#include <reprise/search/shrinker.hpp>

namespace reprise {

/// Shrinks a log for the first check that it fails. The options must leave out the golden. The
/// result names its data files from `destination`, a folder. Throws Error if the log passes. Safe
/// from any thread.
Shrunk shrink_log(const Program& program, const std::filesystem::path& log,
                  const std::filesystem::path& destination, VerifyOptions options);

}  // namespace reprise
