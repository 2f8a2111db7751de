#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/repair.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/trade.hpp>
#include <reprise/world/warfare.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

namespace opening = balance::start;

// std::shuffle differs from library to library.
template <class T>
void shuffle_with(std::vector<T>& items, Rng& rng) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[rng.below(left)]);
  }
}

// `count` of the ids, each about as often as its weight asks for, in a random order.
template <class Id>
std::vector<Id> deal(const Table<Id, double>& weights, std::uint32_t count, Rng& rng) {
  Table<Id, double> dealt(weights.size());
  std::vector<Id> deck;
  while (deck.size() < count) {
    Id neediest{};
    for (const Id id : weights.ids()) {
      if (weights[id] * (dealt[neediest] + 0.3) > weights[neediest] * (dealt[id] + 0.3)) {
        neediest = id;
      }
    }
    dealt[neediest] += 1;
    deck.push_back(neediest);
  }
  shuffle_with(deck, rng);
  return deck;
}

struct Demand {
  Table<GoodId, double> for_raw_goods;  ///< By value.
  Table<RecipeId, double> for_batches;
};

// Follows the pops' needs back through the recipes, so that any scenario starts near its balance.
Demand estimate_demand(const GameData& data) {
  constexpr int longest_chain = 6;
  constexpr double unneeded_weight = 1e-9;  // Keeps a weight above 0 where nobody needs the thing.
  Table<GoodId, double> wanted(data.goods.size());
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    for (const Basket& basket : data.needs[pop_class]) {
      for (const Amount& need : basket) {
        wanted[need.good] += opening::class_shares[pop_class] * need.quantity;
      }
    }
  }
  wanted[data.army_good] += opening::arms_value_per_head / data.goods[data.army_good].base_price;
  Table<GoodId, double> makers(data.goods.size());
  for (const Recipe& recipe : data.recipes) makers[recipe.output.good] += 1;

  Demand demand{Table<GoodId, double>(data.goods.size()),
                Table<RecipeId, double>(data.recipes.size(), unneeded_weight)};
  for (int link = 0; link < longest_chain; ++link) {
    for (const GoodId good : data.raw_goods) {
      demand.for_raw_goods[good] += wanted[good] * data.goods[good].base_price + unneeded_weight;
    }
    Table<GoodId, double> inputs(data.goods.size());
    for (const RecipeId id : data.recipes.ids()) {
      const Amount& output = data.recipes[id].output;
      const double batches = wanted[output.good] / (makers[output.good] * output.quantity);
      demand.for_batches[id] += batches;
      for (const Amount& input : data.recipes[id].inputs) {
        inputs[input.good] += batches * input.quantity;
      }
    }
    wanted = std::move(inputs);
  }
  return demand;
}

// Nations spread from their capitals, at random, until no land is left.
void draw_map(World& world, const GameData& data, Rng& rng) {
  Provinces& provinces = world.provinces;
  const auto unowned = static_cast<NationId>(data.nations);
  provinces.owner.assign(data.provinces, unowned);
  provinces.terrain.resize(data.provinces);
  provinces.fertility.resize(data.provinces);
  provinces.occupied.resize(data.provinces);
  std::vector<ProvinceId> frontier;
  for (const ProvinceId province : provinces.owner.ids()) frontier.push_back(province);
  shuffle_with(frontier, rng);
  frontier.resize(data.nations);
  world.nations.resize(data.nations);
  for (const NationId nation : world.nations.ids()) {
    world.nations[nation].capital = frontier[index_of(nation)];
    provinces.owner[frontier[index_of(nation)]] = nation;
  }

  // Mostly the oldest of the frontier spreads next, so that no nation runs far ahead.
  for (std::size_t done = 0; done < frontier.size(); ++done) {
    const std::size_t oldest = std::min<std::size_t>(frontier.size() - done, data.nations);
    std::swap(frontier[done + rng.below(oldest)], frontier[done]);
    const ProvinceId from = frontier[done];
    provinces.fertility[from] = static_cast<std::uint8_t>(
        opening::least_fertility + rng.below(opening::most_fertility - opening::least_fertility));
    for (const ProvinceId next : data.geography.neighbours(from)) {
      if (provinces.owner[next] != unowned) continue;
      provinces.owner[next] = provinces.owner[from];
      provinces.terrain[next] = rng.chance(opening::terrain_clumping)
                                    ? provinces.terrain[from]
                                    : static_cast<Terrain>(rng.below(terrain_count));
      frontier.push_back(next);
    }
  }
}

// A province's minority is the people of the land a few steps away.
CultureId culture_nearby(const World& world, const GameData& data, ProvinceId province, Rng& rng) {
  for (std::uint32_t step = 0; step < opening::minority_reach; ++step) {
    const std::span<const ProvinceId> neighbours = data.geography.neighbours(province);
    province = neighbours[rng.below(neighbours.size())];
  }
  return world.provinces.owner[province];
}

void settle_pops(World& world, const GameData& data, Rng& rng) {
  Pops& pops = world.pops;
  const std::uint32_t count = data.provinces * pops_per_province;
  pops.size.resize(count);
  pops.cash.resize(count);
  pops.satisfaction.assign(count, opening::satisfaction);
  pops.militancy.assign(count, opening::militancy);
  pops.consciousness.assign(count, opening::consciousness);
  ensure_culture_state(world);
  for (const ProvinceId province : world.provinces.owner.ids()) {
    const double people =
        opening::least_people + rng.below(opening::most_people - opening::least_people);
    const CultureId minority = culture_nearby(world, data, province, rng);
    for (std::uint32_t i = 0, pop = first_pop(province); i < pops_per_province; ++i, ++pop) {
      const std::uint32_t pop_class = i / pops_per_class;
      const double share = opening::class_shares[pop_class] / pops_per_class * (0.5 + rng.unit());
      pops.size[pop] = whole_part(people * share);
      pops.cash[pop] = pops.size[pop] * opening::cash_per_head[pop_class];
      if (rng.chance(opening::minority_chance)) world.culture->of_pop[pop] = minority;
    }
  }
}

void build_industry(World& world, const GameData& data, const Demand& demand, Rng& rng) {
  std::vector<RecipeId> deck = deal(demand.for_batches, data.provinces * 2, rng);
  for (const ProvinceId province : world.provinces.owner.ids()) {
    const double levels =
        world.indexes->heads[province][workers] / balance::production::workers_per_level;
    const std::uint32_t sites = rng.chance(opening::second_factory_chance) ? 2 : 1;
    for (std::uint32_t level = 0; level < sites || level + 1 < levels; ++level) {
      add_factory_level(world, province, deck[index_of(province) * 2 + level % sites]);
    }
  }
  for (Factory& factory : world.factories) factory.stocked = factory.level;
}

void found_nation(World& world, const GameData& data, NationId id, Rng& rng) {
  Nation& nation = world.nations[id];
  const Realm& realm = world.realm(id);
  nation.treasury = realm.provinces() * opening::treasury_per_province;
  nation.budget.revenue = nation.budget.spending =
      realm.provinces() * opening::revenue_per_province;
  nation.tax_percent = opening::tax_percent;
  nation.tariff_percent = opening::tariff_percent;
  nation.unrest = opening::militancy;
  nation.satisfaction = opening::satisfaction;
  nation.consciousness = opening::consciousness;
  nation.stocks = opening_ledger();
  nation.stocks.stocks[stock::manpower] = realm.people() * opening::manpower_share;
  nation.stockpiles.push_back(
      {data.army_good, reserve_capacity(world, data, id, data.army_good) * opening::arms_in_store});
  while (realm.armies < balance::ai::armies_per_province * realm.provinces() + 0.5) {
    raise_army(world, id, realm.lands[rng.below(realm.provinces())], false);
  }
}

}  // namespace

World create_world(const GameData& data, std::uint64_t seed) {
  World world;
  world.seed = seed;
  Rng rng(seed);
  for (const Good& good : data.goods) world.market.price.push_back(good.base_price);
  world.market.harvest.assign(data.goods.size(), 1);
  world.market.sell_through.assign(data.goods.size(), 1);
  world.market.week.resize(data.goods.size());

  draw_map(world, data, rng);
  const Demand demand = estimate_demand(data);
  const std::vector<GoodId> crops = deal(demand.for_raw_goods, data.provinces, rng);
  world.provinces.good.assign(crops.begin(), crops.end());
  settle_pops(world, data, rng);
  ensure_crisis_state(world);
  rebuild_indexes(world, data);

  build_industry(world, data, demand, rng);
  for (const NationId nation : world.nations.ids()) found_nation(world, data, nation, rng);
  for (const ProvinceId province : world.provinces.owner.ids()) {
    meet_neighbours(world, data, province);
  }
  rank_nations(world);
  world.books.opening_money = count_money(world);
  world.books.opening_people = static_cast<std::uint64_t>(count_people(world));
  world.rng = rng;
  return world;
}

}  // namespace reprise::world
