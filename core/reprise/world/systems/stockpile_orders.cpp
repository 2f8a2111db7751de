// Weekly: nations sell from their reserves into a shortage, and buy what the others have left.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/capacity.hpp>
#include <reprise/world/trade.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

// Whatever was bought beyond the week's output came from the lots that nations had on sale.
void settle_sales(World& world) {
  for (Flows& flows : world.market.week) {
    flows.drawn = std::clamp(flows.bought - flows.produced, 0.0, flows.released);
  }
  double paid = 0;
  for (Nation& nation : world.nations) {
    for (Stockpile& stockpile : nation.stockpiles) {
      if (stockpile.on_sale == 0) continue;
      const Flows& flows = world.market.week[stockpile.good];
      const double sold = stockpile.on_sale * economy::capacity_share(flows.drawn, flows.released);
      const double takings = sold * world.market.price[stockpile.good];
      nation.treasury += takings;
      paid += takings;
      stockpile.held += stockpile.on_sale - sold;
      stockpile.on_sale = 0;
    }
  }
  world.books.paid_to_sellers += paid;
}

double quantity_ordered(const World& world, const GameData& data, NationId nation,
                        const Stockpile& stockpile) {
  if (stockpile.order <= 0 || world.nations[nation].default_months > 0) return 0;
  const double room = reserve_capacity(world, data, nation, stockpile.good) - stockpile.held;
  return std::clamp(room, 0.0, stockpile.order);
}

}  // namespace

void run_stockpile_orders(World& world, const GameData& data, Rng& /*rng*/) {
  settle_sales(world);

  Figures<GoodId> wanted(data.goods.count());
  for (const NationId nation : world.nations.ids()) {
    for (const Stockpile& stockpile : world.nations[nation].stockpiles) {
      wanted[stockpile.good] += quantity_ordered(world, data, nation, stockpile);
    }
  }
  // Unsold lots have gone back into store, so only the week's output is left to buy.
  Figures<GoodId> share(data.goods.count());
  for (const GoodId good : data.goods.ids()) {
    Flows& flows = world.market.week[good];
    const double left = std::max(0.0, flows.produced - flows.bought);
    share[good] = economy::capacity_share(left, wanted[good]);
    flows.wanted += wanted[good];
    book_purchase(world, good, wanted[good] * share[good]);
  }
  note_unsold(world.market);

  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    for (Stockpile& stockpile : nation.stockpiles) {
      const double got = quantity_ordered(world, data, id, stockpile) * share[stockpile.good];
      nation.treasury -= got * world.market.price[stockpile.good];
      stockpile.on_sale = stockpile.order < 0 ? std::min(-stockpile.order, stockpile.held) : 0;
      stockpile.held += got - stockpile.on_sale;
    }
  }
}

}  // namespace reprise::world
