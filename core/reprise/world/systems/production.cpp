// Weekly: farms, mines and factories offer their output and record a claim to its price.
// Factories then buy next week's inputs.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/trade.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

void change_weather(World& world, const GameData& data, Rng& rng) {
  namespace rules = balance::production;
  for (const GoodId good : data.raw_goods) {
    double& harvest = world.market.harvest[good];
    const double change = rules::weather_step * (rng.unit() - 0.5);
    harvest = std::clamp(1 + (harvest - 1) * rules::weather_memory + change, rules::worst_harvest,
                         rules::best_harvest);
  }
}

void replant(World& world, const GameData& data, Rng& rng) {
  namespace rules = balance::production;
  const auto takings = [&](GoodId good) {
    return relative_price(world, data, good) * world.market.sell_through[good];
  };
  std::uint32_t trials = data.provinces + rng.below(rules::provinces_per_replanting);
  for (trials /= rules::provinces_per_replanting; trials > 0; --trials) {
    GoodId& good = world.provinces.good[static_cast<ProvinceId>(rng.below(data.provinces))];
    const GoodId other = data.raw_goods[rng.below(data.raw_goods.size())];
    if (takings(other) > rules::replanting_gain * takings(good)) good = other;
  }
}

double share_at_work(const World& world, ProvinceId province) {
  constexpr std::array<double, 2> by_occupation{1, balance::production::occupied_output};
  return by_occupation[world.provinces.occupied[province]];
}

void work_the_land(World& world, const GameData& data) {
  Figures<GoodId> yield(data.goods.count());
  for (const GoodId good : data.raw_goods) {
    const double effort = exact_sqrt(exact_sqrt(relative_price(world, data, good)));
    yield[good] = balance::production::land_value_per_peasant * 0.01 * effort *
                  world.market.harvest[good] / data.goods[good].base_price;
  }
  for (const ProvinceId province : world.provinces.owner.ids()) {
    const GoodId good = world.provinces.good[province];
    const double skill = world.realm(world.provinces.owner[province]).factor(Modifier::land_output);
    const double output = world.indexes->heads[province][peasants] *
                          share_at_work(world, province) * world.provinces.fertility[province] *
                          skill * yield[good];
    world.market.week[good].produced += output;
    world.scratch->land_claims[province] = output * world.market.price[good];
  }
}

// Uses up the inputs on hand, and gives the batches that each recipe means to make next week.
Figures<RecipeId> run_factories(World& world, const GameData& data) {
  namespace rules = balance::production;
  Figures<RecipeId> batch_price(data.recipes.count());
  Figures<RecipeId> best_activity(data.recipes.count());
  for (const RecipeId id : data.recipes.ids()) {
    const Recipe& recipe = data.recipes[id];
    batch_price[id] = recipe.output.quantity * world.market.price[recipe.output.good];
    best_activity[id] = std::clamp(margin_of(world.market, recipe) / rules::full_activity_margin,
                                   rules::least_activity, 1.0);
  }

  Table<ProvinceId, double>& pace = world.scratch->factory_pace;
  for (const ProvinceId province : pace.ids()) {
    pace[province] = std::min(1.0, staffing_of(world, province)) * share_at_work(world, province) *
                     world.realm(world.provinces.owner[province]).factor(Modifier::factory_output);
  }

  world.scratch->factory_claims.resize(world.factories.size());
  double* claim = world.scratch->factory_claims.data();
  Figures<RecipeId> made(data.recipes.count());
  Figures<RecipeId> planned(data.recipes.count());
  for (Factory& factory : world.factories) {
    made[factory.recipe] += factory.stocked;
    *claim++ = factory.stocked * batch_price[factory.recipe];
    const double change = rules::activity_step * (best_activity[factory.recipe] - factory.activity);
    factory.activity = std::min(1.0, factory.activity + change);
    // An order, until buy_inputs cuts it down to what the market has.
    factory.stocked = factory.level * pace[factory.province] * factory.activity;
    planned[factory.recipe] += factory.stocked;
  }
  for (const RecipeId id : data.recipes.ids()) {
    const Amount& output = data.recipes[id].output;
    world.market.week[output.good].produced += made[id] * output.quantity;
  }
  return planned;
}

// The scarcest input sets how many batches a factory buys for.
void buy_inputs(World& world, const GameData& data, const Figures<RecipeId>& planned) {
  Figures<GoodId> wanted(data.goods.count());
  for (const RecipeId id : data.recipes.ids()) {
    for (const Amount& input : data.recipes[id].inputs) {
      wanted[input.good] += planned[id] * input.quantity;
    }
  }
  const Figures<GoodId> share = ration(world.market, wanted);

  Figures<RecipeId> filled(data.recipes.count());
  Figures<RecipeId> batch_cost(data.recipes.count());
  for (const RecipeId id : data.recipes.ids()) {
    const Recipe& recipe = data.recipes[id];
    filled[id] = 1;
    for (const Amount& input : recipe.inputs) filled[id] = std::min(filled[id], share[input.good]);
    for (const Amount& input : recipe.inputs) {
      book_purchase(world, input.good, planned[id] * filled[id] * input.quantity);
    }
    batch_cost[id] = input_cost(world.market, recipe);
  }
  for (Factory& factory : world.factories) {
    factory.stocked *= filled[factory.recipe];
    factory.cash -= factory.stocked * batch_cost[factory.recipe];
  }
}

}  // namespace

void run_production(World& world, const GameData& data, Rng& rng) {
  change_weather(world, data, rng);
  replant(world, data, rng);
  work_the_land(world, data);
  for (const Nation& nation : world.nations) {
    for (const Stockpile& stockpile : nation.stockpiles) {
      world.market.week[stockpile.good].released += stockpile.on_sale;
    }
  }
  buy_inputs(world, data, run_factories(world, data));
  if (data.clearing == Clearing::fcfs) pay_producers(world, data);
}

}  // namespace reprise::world
