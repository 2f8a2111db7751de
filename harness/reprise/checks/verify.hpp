#pragma once

#include <reprise/checks/verify_options.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/take_trace.hpp>

#include <filesystem>
#include <optional>

namespace reprise {

struct Verified {
  Verdict verdict;
  std::optional<Golden> golden;     ///< What this build gives, if the plain run finished.
  bool golden_is_outdated = false;  ///< The stored one's format cannot hold all that this one does.
};

/// Replays one log under every check, each replay in a fresh process. Bad input becomes the
/// verdict's error. Safe from any thread.
Verified verify_log(const Program& program, const std::filesystem::path& log,
                    const VerifyOptions& options);

/// The command that runs this check again or, if `check` is empty, all but the golden.
std::string verify_command_line(const Program& program, const std::filesystem::path& log,
                                VerifyOptions options, const std::string& check);

}  // namespace reprise
