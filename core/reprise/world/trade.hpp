// What the market's systems share.
#pragma once

#include <reprise/world/balance.hpp>
#include <reprise/world/scenario.hpp>
#include <reprise/world/world.hpp>

#include <algorithm>
#include <span>

namespace reprise::world {

/// A number for each good or each recipe, on the stack.
template <class Id>
class Figures {
 public:
  explicit Figures(std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) values_[i] = 0;
  }
  double& operator[](Id id) { return values_[index_of(id)]; }
  double operator[](Id id) const { return values_[index_of(id)]; }

 private:
  std::array<double, scenario_limits::list_entries> values_;
};

/// The price over the base price.
double relative_price(const World& world, const GameData& data, GoodId good);
/// The mean relative price of what was bought last week.
double price_index(const World& world, const GameData& data);
void hold_price_within(World& world, const GameData& data, GoodId good, double factor);

/// Books what a group of buyers want of each good, and gives the share that every one of them gets.
Figures<GoodId> ration(Market& market, const Figures<GoodId>& wanted);
void book_purchase(World& world, GoodId good, double quantity);
/// For buyers to call as they leave the market.
void note_unsold(Market& market);

/// Pays each of the week's claims, less the share of its good that was left unsold.
void pay_producers(World& world, const GameData& data);

double input_cost(const Market& market, const Recipe& recipe);
/// The share of a batch's likely takings that its inputs leave.
double margin_of(const Market& market, const Recipe& recipe);
/// The share of a province's factory jobs that are filled; above 1 where workers are idle.
inline double staffing_of(const World& world, ProvinceId province) {
  const double jobs = std::max(world.indexes->factory_levels[province], 1U) *
                      balance::production::workers_per_level;
  return world.indexes->heads[province][workers] / jobs;
}
std::span<const Factory> factories_in(const World& world, ProvinceId province);
/// Founds the factory if there is none.
void add_factory_level(World& world, ProvinceId province, RecipeId recipe);
double cost_of_factory_level(const World& world, ProvinceId province);

/// The most that a nation can store.
inline double reserve_capacity(const World& world, const GameData& data, NationId nation,
                               GoodId good) {
  return world.realm(nation).provinces() * balance::market::reserve_value_per_province /
         data.goods[good].base_price;
}

/// Null if the nation has never ordered the good.
template <class NationMaybeConst>
auto* find_stockpile(NationMaybeConst& nation, GoodId good) {
  for (auto& stockpile : nation.stockpiles) {
    if (stockpile.good == good) return &stockpile;
  }
  return decltype(nation.stockpiles.data()){};
}

}  // namespace reprise::world
