// Weekly: moves each price by the whole week's supply and demand.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/capacity.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/trade.hpp>

namespace reprise::world {

void run_prices(World& world, const GameData& data, Rng& /*rng*/) {
  namespace rules = balance::market;
  for (const GoodId good : data.goods.ids()) {
    const Flows& flows = world.market.week[good];
    const double offered = flows.produced + flows.released;
    const double traded = flows.wanted + offered;
    const double imbalance = traded > 0 ? (flows.wanted - offered) / traded : 0;
    const double relative = relative_price(world, data, good);
    const double custom = (1 - relative) / (1 + relative);  // A weak pull towards the base price.
    world.market.price[good] *= 1 + rules::price_step * imbalance + rules::price_pull * custom;
    hold_price_within(world, data, good, rules::price_range);
    world.market.sell_through[good] = economy::capacity_share(flows.wanted, offered);
  }
}

}  // namespace reprise::world
