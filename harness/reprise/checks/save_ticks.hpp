// Where the trials that save do so. A field that a save lacks may matter only in a short, rare
// state, so they save as often as the bounds allow, and first where such a state is likely.
#pragma once

#include <reprise/formats/ticks.hpp>
#include <reprise/formats/trace.hpp>
#include <reprise/run/probe.hpp>

namespace reprise {

/// A log is reloaded at most this often,
inline constexpr std::uint64_t most_reloads = 500;
/// and at least once, but no more than fits this many bytes of state.
inline constexpr std::uint64_t most_bytes_reloaded = std::uint64_t{64} << 20;

struct SaveTicks {
  Ranges reloads;
  Ranges autosaves;
  Ranges rollbacks;
  Ranges restarts;  ///< All are checkpoints.
};

/// `plain` is the plain run's trace, with what rare_changes_probe found.
SaveTicks choose_save_ticks(const Replay& replay, const Trace& plain, bool thorough);

/// Fills in TraceEnd::rare_ticks.
extern const ProbeKind rare_changes_probe;

/// "after tick 7", or "after tick 2 and 499 others".
std::string after_ticks(const Ranges& ticks);

}  // namespace reprise
