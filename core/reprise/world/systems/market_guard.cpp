// Daily: holds prices and stockpiles in range, after an event's shock or a loss of land.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/trade.hpp>

namespace reprise::world {

void run_market_guard(World& world, const GameData& data, Rng& /*rng*/) {
  for (const GoodId good : data.goods.ids()) {
    hold_price_within(world, data, good, balance::market::price_range);
  }
  for (const NationId nation : world.nations.ids()) {
    for (Stockpile& stockpile : world.nations[nation].stockpiles) {
      const double capacity = reserve_capacity(world, data, nation, stockpile.good);
      stockpile.held = std::min(stockpile.held, capacity);
    }
  }
}

}  // namespace reprise::world
