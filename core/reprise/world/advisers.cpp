#include <reprise/world/advisers.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/trade.hpp>
#include <reprise/world/warfare.hpp>

namespace reprise::world {
namespace {

namespace policy = balance::ai;

ProvinceId any_land_of(const Council& council, NationId nation) {
  const Realm& realm = council.world.realm(nation);
  return realm.lands[council.rng.below(realm.provinces())];
}

const Relation* any_relation(const Council& council) {
  const std::vector<Relation>& relations = council.nation().relations;
  return relations.empty() ? nullptr : &relations[council.rng.below(relations.size())];
}

// 1 to raise a levy, -1 to cut it, or 0.
int fiscal_mood(const Nation& nation) {
  const double months = treasury_months(nation);
  if (months < policy::raise_taxes_below_months) return 1;
  const bool is_easy =
      months > policy::cut_taxes_above_months || nation.unrest > policy::cut_taxes_above_unrest;
  return is_easy ? -1 : 0;
}

Advice advise_tax(const Council& council) {
  const Nation& nation = council.nation();
  const int percent = std::clamp<int>(nation.tax_percent + fiscal_mood(nation),
                                      policy::least_tax_percent, policy::highest_tax_percent);
  if (percent == nation.tax_percent) return {};
  return SetTax{static_cast<std::uint8_t>(percent)};
}

Advice advise_tariff(const Council& council) {
  if (!council.rng.chance(policy::tariff_chance)) return {};
  const int percent = council.nation().tariff_percent + fiscal_mood(council.nation());
  return SetTariff{
      static_cast<std::uint8_t>(std::clamp<int>(percent, 0, policy::highest_tariff_percent))};
}

// Keeps the armies supplied, and trades in one staple: in when it is cheap, out when it is dear.
Advice advise_stockpile(const Council& council) {
  if (!council.rng.chance(policy::stockpile_chance)) return {};
  const GameData& data = council.data;
  const auto order = [&](GoodId good, double value) {
    constexpr double most = balance::market::largest_order;
    const double quantity = std::clamp(value / data.goods[good].base_price, -most, most);
    return StockpileOrder{good, static_cast<std::int32_t>(quantity)};
  };
  const double steady = council.realm().provinces() * balance::market::reserve_value_per_province /
                        policy::weeks_to_fill_reserve;
  if (council.rng.chance(0.5)) {
    const double monthly_use =
        council.realm().armies * balance::war::army_men * balance::budget::arms_value_per_soldier;
    return order(data.army_good, monthly_use * policy::weekly_arms_share);
  }
  const GoodId staple = data.raw_goods[index_of(council.id) % data.raw_goods.size()];
  const double price = relative_price(council.world, data, staple);
  if (price > policy::dear_price) return order(staple, -steady);
  return order(staple, price < policy::cheap_price && council.nation().treasury > 0 ? steady : 0);
}

Advice advise_factory(const Council& council) {
  const World& world = council.world;
  if (council.nation().treasury < balance::production::first_level_cost) return {};
  const ProvinceId province = any_land_of(council, council.id);
  if (world.indexes->factory_levels[province] > 0 &&
      staffing_of(world, province) < policy::build_above_staffing) {
    return {};
  }
  Advice best;
  double best_margin = policy::build_above_margin;
  const auto consider = [&](RecipeId recipe) {
    const double margin = margin_of(world.market, council.data.recipes[recipe]);
    if (margin <= best_margin) return;
    best_margin = margin;
    best = BuildFactory{province, recipe};
  };
  const std::span<const Factory> standing = factories_in(world, province);
  for (const Factory& factory : standing) consider(factory.recipe);
  if (standing.size() < balance::production::most_factories_per_province) {
    for (std::uint32_t i = 0; i < policy::samples; ++i) {
      consider(static_cast<RecipeId>(council.rng.below(council.data.recipes.count())));
    }
  }
  return best;
}

Advice advise_reform(const Council& council) {
  const Nation& nation = council.nation();
  if (nation.reform_pause_months > 0) return {};
  if (!council.rng.chance(nation.unrest * policy::reform_chance_per_unrest)) return {};
  return EnactReform{static_cast<Reform>(council.rng.below(reform_count))};
}

Advice advise_suppression(const Council& council) {
  if (council.nation().unrest < policy::suppress_above_unrest) return {};
  if (!council.rng.chance(policy::suppress_chance)) return {};
  return Suppress{balance::politics::suppression_months};
}

// The cheapest tech in reach.
Advice advise_research(const Council& council) {
  const GameData& data = council.data;
  if (council.nation().studying || council.nation().techs.size() == data.techs.size()) return {};
  const auto& knows = council.realm().knows;
  Advice best;
  double least_cost = 0;
  for (const TechId tech : data.techs.ids()) {
    const std::optional<TechId>& after = data.techs[tech].after;
    if (knows[index_of(tech)] || (after && !knows[index_of(*after)])) continue;
    const double cost = cost_of_tech(council.world, data, tech) * (1 + council.rng.unit());
    if (best && cost >= least_cost) continue;
    least_cost = cost;
    best = ChooseResearch{tech};
  }
  return best;
}

Advice advise_recruiting(const Council& council) {
  const Realm& realm = council.realm();
  if (realm.armies >= policy::armies_per_province * realm.provinces() + 0.5) return {};
  return Recruit{any_land_of(council, council.id)};
}

Advice advise_alliance(const Council& council) {
  if (!council.rng.chance(policy::alliance_chance)) return {};
  const Relation* relation = any_relation(council);
  if (relation == nullptr || relation->opinion < balance::diplomacy::ally_from_opinion) return {};
  return Ally{relation->other};
}

Advice advise_war(const Council& council) {
  const Nation& nation = council.nation();
  if (nation.war || nation.infamy >= policy::war_below_infamy) return {};
  if (!council.rng.chance(policy::war_chance)) return {};
  const Relation* relation = any_relation(council);
  if (relation == nullptr || relation->opinion >= policy::war_below_opinion) return {};
  if (council.world.realm(relation->other).provinces() == 1) return {};  // Nothing to win.
  const double odds_needed = policy::war_odds * military_strength(council.world, relation->other);
  if (military_strength(council.world, council.id) < odds_needed) return {};
  return DeclareWar{relation->other};
}

Advice advise_peace(const Council& council) {
  if (!council.nation().war || !council.rng.chance(policy::peace_chance)) return {};
  return OfferPeace{*council.nation().war};
}

Advice advise_answer(const Council& council) {
  if (!council.nation().event) return {};
  const Event& event = council.data.events[council.nation().event->event];
  return AnswerEvent{static_cast<std::uint8_t>(council.rng.below(event.choices.size()))};
}

Advice advise_backing(const Council& council) {
  const std::optional<Crisis>& crisis = council.world.crisis->open;
  if (!crisis || !is_great_power(council.world, council.id)) return {};
  if (!council.rng.chance(policy::backing_chance)) return {};
  const auto liking = [&](NationId party) {
    const Relation* relation = find_relation(council.nation(), party);
    return relation != nullptr ? relation->opinion : -council.world.nations[party].infamy;
  };
  const int lean = liking(crisis->claimant) - liking(crisis->holder);
  const bool backs_claim = lean != 0 ? lean > 0 : council.rng.chance(0.5);
  return BackSide{backs_claim ? Side::attacker : Side::defender};
}

// The nearest of a few provinces, on either side, that the enemy holds.
std::optional<ProvinceId> pick_target(const Council& council, const Army& army) {
  const World& world = council.world;
  const Camp enemy = enemy_of(camp_of(council.nation()));
  const War& war = *find_by_id(world.wars, *council.nation().war);
  std::optional<ProvinceId> best;
  int least_distance = 0;
  for (std::uint32_t i = 0; i < 2 * policy::samples; ++i) {
    const NationId owner = i % 2 == 0 ? war.leader_of(side_of(enemy)) : council.id;
    const ProvinceId province = any_land_of(council, owner);
    if (camp_of(world, province) != enemy) continue;
    const int distance = council.data.geography.distance(army.province, province);
    if (best && distance >= least_distance) continue;
    least_distance = distance;
    best = province;
  }
  return best;
}

}  // namespace

std::span<const Adviser> advisers() {
  static constexpr std::array<Adviser, 13> all{
      advise_answer,  advise_tax,         advise_tariff,   advise_stockpile,  advise_factory,
      advise_reform,  advise_suppression, advise_research, advise_recruiting, advise_alliance,
      advise_backing, advise_peace,       advise_war};
  return all;
}

Advice advise_army(const Council& council, const Army& army, std::optional<ProvinceId> invaded) {
  const World& world = council.world;
  if (!council.nation().war) {
    if (world.provinces.owner[army.destination] == council.id) return {};
    return MoveArmy{army.id, any_land_of(council, council.id)};
  }
  // An army keeps to its task for as long as the enemy holds the place.
  if (camp_of(world, army.destination) == enemy_of(camp_of(council.nation()))) return {};
  if (invaded && council.rng.chance(policy::defence_chance)) return MoveArmy{army.id, *invaded};
  const std::optional<ProvinceId> target = pick_target(council, army);
  return target ? Advice(MoveArmy{army.id, *target}) : Advice();
}

}  // namespace reprise::world
