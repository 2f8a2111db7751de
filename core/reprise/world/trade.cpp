#include <reprise/world/trade.hpp>

#include <reprise/economy/capacity.hpp>
#include <reprise/economy/cost.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/pop_lanes.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

// A factory first repays what it owes for inputs, and hands the rest to its province.
double pay_factories(World& world, const GameData& data, const Figures<GoodId>& sold_share) {
  Scratch& scratch = *world.scratch;
  Figures<RecipeId> share(data.recipes.count());
  for (const RecipeId id : data.recipes.ids()) share[id] = sold_share[data.recipes[id].output.good];
  std::fill(scratch.factory_earnings.begin(), scratch.factory_earnings.end(), 0.0);
  scratch.factory_claims.resize(world.factories.size());

  double paid = 0;
  const double* claim = scratch.factory_claims.data();
  for (Factory& factory : world.factories) {
    const double takings = *claim++ * share[factory.recipe];
    const double cash = factory.cash + takings;
    const double earnings = std::max(0.0, cash);
    factory.cash = cash - earnings;
    scratch.factory_earnings[factory.province] += earnings;
    paid += takings;
  }
  return paid;
}

double pay_provinces(World& world, const Figures<GoodId>& sold_share) {
  namespace rules = balance::production;
  return run_vectorized([&world, &sold_share]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    const Lanes land_shares = Lanes::load(rules::land_shares.data());
    const Lanes factory_shares = Lanes::load(rules::factory_shares.data());
    const Lanes owners_to_workers(0, rules::wage_share_per_reform, 0,
                                  -rules::wage_share_per_reform);
    double paid = 0;
    for (const ProvinceId province : world.provinces.owner.ids()) {
      Nation& nation = world.nations[world.provinces.owner[province]];
      const double land =
          world.scratch->land_claims[province] * sold_share[world.provinces.good[province]];
      const double factories = world.scratch->factory_earnings[province];
      const double tax = nation.tax_percent * (1 - world.provinces.occupied[province]) * 0.01;
      const double labour_laws = nation.level_of(Reform::labour);
      const Lanes earnings =
          land_shares * land + (factory_shares + owners_to_workers * labour_laws) * factories;
      pay_each_head(pops, province,
                    earnings * (1 - tax) / Lanes::load(world.indexes->heads[province].data()));
      nation.budget.taxes_due += (land + factories) * tax;
      paid += land;
    }
    return paid;
  });
}

}  // namespace

double relative_price(const World& world, const GameData& data, GoodId good) {
  return world.market.price[good] / data.goods[good].base_price;
}

double price_index(const World& world, const GameData& data) {
  double now = 0;
  double at_base = 0;
  for (const GoodId good : data.goods.ids()) {
    now += world.market.week[good].bought * world.market.price[good];
    at_base += world.market.week[good].bought * data.goods[good].base_price;
  }
  return at_base > 0 ? now / at_base : 1;
}

void hold_price_within(World& world, const GameData& data, GoodId good, double factor) {
  const double base = data.goods[good].base_price;
  world.market.price[good] = std::clamp(world.market.price[good], base / factor, base * factor);
}

Figures<GoodId> ration(Market& market, const Figures<GoodId>& wanted) {
  Figures<GoodId> share(market.week.count());
  for (const GoodId good : market.week.ids()) {
    Flows& flows = market.week[good];
    const double left = std::max(0.0, flows.produced + flows.released - flows.bought);
    share[good] = economy::capacity_share(left, wanted[good]);
    flows.wanted += wanted[good];
  }
  return share;
}

void book_purchase(World& world, GoodId good, double quantity) {
  world.market.week[good].bought += quantity;
  world.books.spent_by_buyers += quantity * world.market.price[good];
}

void note_unsold(Market& market) {
  for (Flows& flows : market.week) flows.unsold = std::max(0.0, flows.produced - flows.bought);
}

void pay_producers(World& world, const GameData& data) {
  Figures<GoodId> sold_share(data.goods.count());
  for (const GoodId good : data.goods.ids()) {
    const Flows& flows = world.market.week[good];
    if (flows.produced > 0) sold_share[good] = 1 - flows.unsold / flows.produced;
  }
  world.books.paid_to_sellers += pay_factories(world, data, sold_share);
  world.books.paid_to_sellers += pay_provinces(world, sold_share);
}

double input_cost(const Market& market, const Recipe& recipe) {
  double cost = 0;
  for (const Amount& input : recipe.inputs) cost += input.quantity * market.price[input.good];
  return cost;
}

double margin_of(const Market& market, const Recipe& recipe) {
  const GoodId good = recipe.output.good;
  const double takings = recipe.output.quantity * market.price[good] * market.sell_through[good];
  const double cost = input_cost(market, recipe);
  return takings > cost ? 1 - cost / takings : 0;
}

std::span<const Factory> factories_in(const World& world, ProvinceId province) {
  const auto first = std::partition_point(world.factories.begin(), world.factories.end(),
                                          [&](const Factory& f) { return f.province < province; });
  auto last = first;
  while (last != world.factories.end() && last->province == province) ++last;
  return {first, last};
}

void add_factory_level(World& world, ProvinceId province, RecipeId recipe) {
  const auto place =
      std::partition_point(world.factories.begin(), world.factories.end(), [&](const Factory& f) {
        return std::pair(f.province, f.recipe) < std::pair(province, recipe);
      });
  if (place != world.factories.end() && place->province == province && place->recipe == recipe) {
    ++place->level;
  } else {
    world.factories.insert(place, {province, recipe});
  }
  ++world.indexes->factory_levels[province];
  ++world.indexes->realms[world.provinces.owner[province]].factory_levels;
}

double cost_of_factory_level(const World& world, ProvinceId province) {
  return economy::cost_of_next(
      {balance::production::first_level_cost, balance::production::level_cost_growth},
      world.indexes->factory_levels[province]);
}

}  // namespace reprise::world
