// An absence during which gates changed, as by day and night.
#pragma once

#include <reprise/economy/ledger.hpp>
#include <reprise/economy/offline.hpp>

#include <optional>
#include <vector>

namespace reprise::economy {

/// Gate ratios that hold from this time until the next phase.
struct Phase {
  double at_seconds = 0;
  GateRatios gates{};
};

/// All its times are real seconds from the start of the absence, so to go on from a commit half-way
/// only `from_seconds` changes.
struct CatchUp {
  double from_seconds = 0;  ///< Where the ledger stands.
  double span_seconds = 0;  ///< Where to stop.
  std::optional<OfflineCurve> curve{};
  /// The first is at 0, and they strictly ascend. Those past the end are never read.
  std::vector<Phase> phases{};
};

/// Integrates each phase for its share of the absence's credit, and moves the anchor to `at`. As
/// for advance, an `at` before the anchor changes nothing and a stock that is not finite is an
/// Error. Leaves the last phase's rates in `flow`: build it again before the next frame.
[[nodiscard]] Ledger advance_over(const Economy& economy, const Ledger& ledger, Flow& flow,
                                  const CatchUp& plan, EpochMillis at);

/// Both times count from the start of the absence.
struct Crossing {
  double real_seconds;
  double credited_seconds;
  std::size_t phase;
};

/// solve_crossing over a schedule: advance_over, with its span cut to `real_seconds`, has reached
/// or passed the level (and come back, only if it does so within one ulp of that time). Leaves the
/// rates of the crossing's phase in `flow`.
std::optional<Crossing> solve_crossing_over(const Economy& economy, const Ledger& ledger,
                                            Flow& flow, const CatchUp& plan, Node node,
                                            double level);

}  // namespace reprise::economy
