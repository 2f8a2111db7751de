// Weekly: clears the flows of the week before.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>

namespace reprise::world {

void run_begin_market_week(World& world, const GameData& /*data*/, Rng& /*rng*/) {
  for (Flows& flows : world.market.week) flows = {};
}

}  // namespace reprise::world
