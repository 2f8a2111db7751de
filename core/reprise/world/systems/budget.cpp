// Monthly: banks taxes and tariffs, pays for armies, officials and debt, and declares bankruptcies.
// All that a state spends goes to its own pops.
#include <reprise/world/systems/systems.hpp>

#include <reprise/economy/capacity.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/pop_lanes.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/trade.hpp>
#include <reprise/world/warfare.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

// The state takes over a failing factory's debts, and the factory loses a level.
void wind_down_factories(World& world) {
  bool any_closed = false;
  for (Factory& factory : world.factories) {
    if (factory.cash >= -balance::production::credit_per_level * factory.level) continue;
    const NationId owner = world.provinces.owner[factory.province];
    world.nations[owner].treasury += factory.cash;
    factory.cash = 0;
    --world.indexes->factory_levels[factory.province];
    --world.indexes->realms[owner].factory_levels;
    if (--factory.level == 0) any_closed = true;
  }
  if (any_closed) std::erase_if(world.factories, [](const Factory& f) { return f.level == 0; });
}

// Sends home the armies that a nation has too little land for, refills the others from manpower,
// and leaves each nation's count of soldiers in `soldiers`.
void muster_armies(World& world, Table<NationId, double>& soldiers) {
  namespace rules = balance::war;
  std::fill(soldiers.begin(), soldiers.end(), 0.0);
  for (Army& army : world.armies) {
    if (army.is_rebel) continue;
    Nation& nation = world.nations[army.nation];
    const std::uint32_t spare = nation.default_months > 0 ? 0 : rules::spare_armies;
    if (soldiers[army.nation] >= (world.realm(army.nation).provinces() + spare) * rules::army_men) {
      army.men = 0;
      continue;
    }
    double& manpower = nation.stocks.stocks[stock::manpower];
    const std::uint32_t wanted = std::min(rules::army_men - army.men, rules::reinforcements);
    if (wanted > 0 && manpower >= wanted) {
      manpower -= wanted;
      army.men = static_cast<std::uint16_t>(army.men + wanted);
    }
    soldiers[army.nation] += army.men;
  }
}

void issue_arms(Nation& nation, const GameData& data, double soldiers) {
  const double needed =
      soldiers * balance::budget::arms_value_per_soldier / data.goods[data.army_good].base_price;
  Stockpile* arms = find_stockpile(nation, data.army_good);
  nation.armament = economy::capacity_share(arms != nullptr ? arms->held : 0, needed);
  if (arms != nullptr) arms->held = std::max(0.0, arms->held - needed);
}

// By the class that is paid.
ByClass expenses_of(const Nation& nation, const Realm& realm, double soldiers) {
  namespace rules = balance::budget;
  const double wages =
      realm.factor(Modifier::land_output);  // They keep pace with the land's yield.
  const double people = realm.people() * wages;
  const double police = nation.suppression_months > 0 ? people * rules::police_per_head : 0;
  const double services = people * rules::reform_cost_per_head *
                          (nation.level_of(Reform::schools) + nation.level_of(Reform::health));
  ByClass expenses{};
  expenses[peasants] =
      soldiers * wages * rules::pay_per_soldier * (nation.war ? rules::wartime_pay : 1) + police;
  expenses[workers] =
      std::max(0.0, nation.treasury - rules::hoard_months * monthly_revenue(nation));
  expenses[scholars] = people * rules::officials_per_head + services;
  expenses[owners] = std::max(0.0, -nation.treasury * rules::interest);
  return expenses;
}

void collect_revenue(World& world, Nation& nation, double minting) {
  Budget& budget = nation.budget;
  const double revenue = budget.taxes_due + budget.tariffs_due;
  const double minted = minting * revenue;
  nation.treasury += revenue + minted;
  world.books.minted += minted;
  budget.revenue += balance::budget::revenue_step * (revenue - budget.revenue);
  budget.taxes_due = budget.tariffs_due = 0;
}

void judge_solvency(World& world, NationId id) {
  namespace rules = balance::budget;
  Nation& nation = world.nations[id];
  if (nation.default_months > 0) --nation.default_months;
  if (treasury_months(nation) > -rules::bankrupt_at_months) return;
  world.books.written_off -= nation.treasury;
  nation.treasury = 0;
  nation.default_months = rules::default_months;
  add_prestige(nation, rules::default_prestige);
  stir(world, id, rules::default_militancy);
  ++world.tally.bankruptcies;
}

}  // namespace

void run_budget(World& world, const GameData& data, Rng& /*rng*/) {
  namespace rules = balance::budget;
  wind_down_factories(world);
  Table<NationId, double>& soldiers = world.scratch->by_nation;
  muster_armies(world, soldiers);
  Table<NationId, ByClass>& payouts = world.scratch->four_by_nation;
  // Output grows, so mints make up the money whenever prices fall below par.
  const double shortfall = (1 - price_index(world, data)) / rules::full_minting_gap;
  const double minting = rules::most_minting * std::clamp(shortfall, 0.0, 1.0);

  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    collect_revenue(world, nation, minting);
    issue_arms(nation, data, soldiers[id]);
    const ByClass expenses = expenses_of(nation, world.realm(id), soldiers[id]);
    double spending = 0;
    for (std::uint32_t i = 0; i < class_count; ++i) {
      payouts[id][i] = expenses[i] / world.realm(id).heads[i];
      spending += expenses[i];
    }
    nation.treasury -= spending;
    nation.budget.spending += rules::revenue_step * (spending - nation.budget.spending);
    judge_solvency(world, id);
  }
  run_vectorized([&world, &payouts]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    for (const ProvinceId province : world.provinces.owner.ids()) {
      const ByClass& per_head = payouts[world.provinces.owner[province]];
      pay_each_head(pops, province, Lanes::load(per_head.data()));
    }
  });
  disband_spent_armies(world);
}

}  // namespace reprise::world
