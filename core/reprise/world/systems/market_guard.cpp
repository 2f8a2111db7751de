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
    const double most_value =
        world.realm(nation).provinces() * balance::market::reserve_value_per_province;
    for (Stockpile& stockpile : world.nations[nation].stockpiles) {
      if (stockpile.held * data.goods[stockpile.good].base_price > most_value) {
        stockpile.held = reserve_capacity(world, data, nation, stockpile.good);
      }
    }
  }
}

}  // namespace reprise::world
