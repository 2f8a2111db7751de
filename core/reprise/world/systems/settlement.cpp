// Weekly: scales each producer's claim by the share that sold, and only then pays workers, owners
// and the state.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/trade.hpp>

namespace reprise::world {

void run_settlement(World& world, const GameData& data, Rng& /*rng*/) {
  // Under fcfs, production has paid itself in full.
  if (data.clearing == Clearing::settle) pay_producers(world, data);
}

}  // namespace reprise::world
