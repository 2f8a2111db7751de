#pragma once

#include <reprise/checks/plan.hpp>
#include <reprise/checks/take_trace.hpp>
#include <reprise/diagnose/verdict.hpp>
#include <reprise/replay/golden.hpp>

#include <filesystem>
#include <optional>

namespace reprise {

struct Verified {
  Verdict verdict;
  std::optional<Golden> golden;  ///< What this build gives, if the plain run finished.
};

/// Replays one log under every check, each replay in a fresh process. Bad input becomes the
/// verdict's error. Safe from any thread.
Verified verify_log(const Program& program, const std::filesystem::path& log,
                    const VerifyOptions& options);

}  // namespace reprise
