// Compares a run with its stored golden. A golden holds only hashes at checkpoints, so this can
// name an interval and fields, but no system or value.
#pragma once

#include <reprise/formats/finding.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/run/replay.hpp>

#include <optional>

namespace reprise {

/// What moved between a stored golden and the trace of this build, and what kind of change it is:
/// an edited log, layout only, values, or draws. Nothing if they agree.
std::optional<Finding> compare_with_golden(const Golden& stored, const Trace& trace,
                                           const Replay& replay);

/// The golden to store for a run. Throws Error if an asset cannot be read.
Golden golden_with_assets(const Trace& trace, const Assets& assets);

}  // namespace reprise
