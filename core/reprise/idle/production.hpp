// How time passes in an idle game. Play and absence take the one path, and differ only in the
// curve.
#pragma once

#include <reprise/economy/schedule.hpp>
#include <reprise/idle/state.hpp>

namespace reprise::idle {

enum class Presence { playing, away };

/// Holds only scratch space. The game must outlive it.
class Production {
 public:
  explicit Production(const Game& game);

  /// Brings the ledger to `clock_ms`, putting out each lamp at the instant that its fuel ends.
  /// Throws Error, naming the node, if a stock would overflow; the state is then as it was.
  void settle(IdleState& state, std::int64_t clock_ms, Presence presence);

  /// The stocks at an instant soon after the ledger's, for a frame to show. False if a scale is
  /// not finite, which the next tick will report.
  bool project(const economy::Ledger& ledger, economy::EpochMillis at, economy::Stocks& shown);

  /// The ratios in force at the ledger's anchor.
  economy::GateRatios gates_at(const economy::Ledger& ledger) const;

  /// Throws Error if the ledger's stocks, or the scales that they give, are not finite.
  void expect_playable(const economy::Ledger& ledger);

 private:
  void set_gates(const economy::Stocks& stocks, std::int64_t at_ms,
                 economy::GateRatios& ratios) const;
  void plan_ahead(const economy::Stocks& stocks, std::int64_t start_ms, double end_seconds);

  const Game* game_;
  economy::Flow flow_;
  economy::CatchUp plan_;
  std::vector<economy::EpochMillis> outages_;

  /// The ledger that `frame_flow_` was built for.
  economy::Ledger framed_;
  economy::Flow frame_flow_;
  economy::GateRatios frame_gates_;
};

}  // namespace reprise::idle
