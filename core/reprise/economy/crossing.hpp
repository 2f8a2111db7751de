// When a stock reaches a level. Commit there, where a clamp would make the step size matter.
#pragma once

#include <reprise/economy/ledger.hpp>

#include <optional>

namespace reprise::economy {

/// The first time within the horizon, which may be infinite, at which the node reaches the level
/// from either side; 0 if it is there already. integrate for that long has reached or passed it.
/// Throws Error if the level, or what feeds the node, is not finite.
std::optional<double> solve_crossing(const Economy& economy, const Stocks& stocks, Flow& flow,
                                     Node node, double level, double horizon_seconds);

struct Crossed {
  Ledger ledger;
  double seconds;
};

/// Solves, and commits at that instant with the stock exactly at the level. Empty if the level is
/// not reached within the horizon.
std::optional<Crossed> advance_to_crossing(const Economy& economy, const Ledger& ledger, Flow& flow,
                                           Node node, double level, double horizon_seconds);

}  // namespace reprise::economy
