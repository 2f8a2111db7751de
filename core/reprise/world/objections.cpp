// What the rules forbid. commands.cpp does what they allow.
#include <reprise/world/commands.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/trade.hpp>
#include <reprise/world/warfare.hpp>

#include <cstdlib>

namespace reprise::world {
namespace {

struct Objector {
  const World& world;
  const GameData& data;
  NationId id;
  const Nation& nation;

  Objection to_using(ProvinceId province) const {
    if (!world.provinces.owner.has(province)) return "there is no such province";
    if (world.provinces.owner[province] != id) return "the province is another nation's";
    if (world.provinces.occupied[province] != 0) return "the province is occupied";
    return {};
  }

  Objection to_dealing_with(NationId other) const {
    if (!world.nations.has(other)) return "there is no such nation";
    if (other == id) return "that is this nation itself";
    if (are_allies(world, id, other)) return "the two are allies";
    if (nation.war || world.nations[other].war) return "one of the two is at war";
    return {};
  }

  Objection operator()(const SetTax& command) const {
    if (command.percent > balance::budget::most_tax_percent) return "no tax may be that high";
    return {};
  }

  Objection operator()(const SetTariff& command) const {
    if (command.percent > balance::budget::most_tariff_percent) return "no tariff may be that high";
    return {};
  }

  Objection operator()(const StockpileOrder& command) const {
    if (!data.goods.has(command.good)) return "there is no such good";
    if (std::abs(static_cast<double>(command.per_week)) > balance::market::largest_order) {
      return "no order may be that large";
    }
    return {};
  }

  Objection operator()(const BuildFactory& command) const {
    namespace rules = balance::production;
    if (const Objection objection = to_using(command.province)) return objection;
    if (!data.recipes.has(command.recipe)) return "there is no such recipe";
    std::uint32_t others = 0;
    for (const Factory& factory : factories_in(world, command.province)) {
      if (factory.recipe != command.recipe) {
        ++others;
      } else if (factory.level >= rules::most_levels) {
        return "the factory is as large as it can be";
      }
    }
    if (others >= rules::most_factories_per_province) {
      return "the province has no room for another factory";
    }
    if (nation.treasury < cost_of_factory_level(world, command.province)) {
      return "the treasury cannot pay for it";
    }
    return {};
  }

  Objection operator()(const EnactReform& command) const {
    namespace rules = balance::politics;
    if (index_of(command.reform) >= reform_count) return "there is no such reform";
    if (nation.level_of(command.reform) >= rules::most_reform_level) {
      return "that reform has gone as far as it can";
    }
    if (nation.reform_pause_months > 0) return "the last reform is too recent";
    int enacted = 0;
    for (const std::uint8_t level : nation.reforms) enacted += level;
    if (nation.consciousness < rules::consciousness_per_reform * (enacted + 1)) {
      return "the people are not yet conscious enough to ask for it";
    }
    return {};
  }

  Objection operator()(const Suppress& command) const {
    if (command.months > balance::politics::suppression_months) {
      return "suppression may not last that long";
    }
    if (command.months > 0 && nation.treasury < 0) return "the treasury cannot pay the police";
    return {};
  }

  Objection operator()(const ChooseResearch& command) const {
    if (!data.techs.has(command.tech)) return "there is no such tech";
    const auto& knows = world.realm(id).knows;
    if (knows[index_of(command.tech)]) return "the tech is known already";
    const std::optional<TechId>& after = data.techs[command.tech].after;
    if (after && !knows[index_of(*after)]) return "the tech before it is not yet known";
    return {};
  }

  Objection operator()(const Recruit& command) const {
    namespace rules = balance::war;
    if (const Objection objection = to_using(command.province)) return objection;
    if (nation.default_months > 0) return "a bankrupt nation cannot pay recruits";
    if (nation.stocks.stocks[stock::manpower] < rules::army_men)
      return "there is too little manpower";
    const Realm& realm = world.realm(id);
    if (realm.armies >= realm.provinces() + rules::spare_armies || !can_muster(world)) {
      return "the land can keep no more armies";
    }
    return {};
  }

  Objection operator()(const MoveArmy& command) const {
    const Army* army = find_by_id(world.armies, command.army);
    if (army == nullptr) return "there is no such army";
    if (army->nation != id || army->is_rebel) return "the army does not obey this nation";
    if (!world.provinces.owner.has(command.to)) return "there is no such province";
    if (army->morale < balance::war::rally_morale) return "the army is in flight";
    return {};
  }

  Objection operator()(const Ally& command) const {
    namespace rules = balance::diplomacy;
    if (const Objection objection = to_dealing_with(command.nation)) return objection;
    const Nation& other = world.nations[command.nation];
    const Relation* view = find_relation(other, id);
    if (view == nullptr || view->opinion < rules::ally_from_opinion) {
      return "their opinion of this nation is too low";
    }
    if (std::max(count_allies(nation), count_allies(other)) >= rules::most_allies) {
      return "one of the two has allies enough";
    }
    return {};
  }

  Objection operator()(const DeclareWar& command) const {
    if (const Objection objection = to_dealing_with(command.nation)) return objection;
    const Relation* relation = find_relation(nation, command.nation);
    if (relation != nullptr && relation->truce_months > 0) return "a truce still holds";
    if (!share_a_border(world, data, id, command.nation)) return "the two share no border";
    if (world.realm(id).armies == 0 || !can_muster(world)) return "no army can take the field";
    return {};
  }

  Objection operator()(const OfferPeace& command) const {
    namespace rules = balance::war;
    if (nation.war != command.war) return "this nation is not in that war";
    const War& war = *find_by_id(world.wars, command.war);
    if (war.is_rebellion()) return "rebels do not treat";
    if (war.leader_of(nation.side) != id) return "only a side's leader can make peace";
    if (war.days < rules::earliest_peace_days) return "the war has only just begun";
    if (std::abs(war.score) < rules::score_per_province && war.days < rules::weary_days) {
      return "the enemy still hopes to win";
    }
    return {};
  }

  Objection operator()(const AnswerEvent& command) const {
    if (!nation.event) return "no event awaits an answer";
    if (command.choice >= data.events[nation.event->event].choices.size()) {
      return "the event has no such choice";
    }
    return {};
  }

  Objection operator()(const BackSide& command) const {
    const CrisisState& state = *world.crisis;
    if (command.side != Side::attacker && command.side != Side::defender) return "no such side";
    if (!state.open) return "no crisis is open";
    if (state.open->claimant == id || state.open->holder == id)
      return "this nation is a party to it";
    if (!is_great_power(world, id)) return "only a great power can back a side";
    for (const Backer& backer : state.backers) {
      if (backer.nation == id) return "this nation has taken a side already";
    }
    return {};
  }
};

}  // namespace

Objection objection_to(const World& world, const GameData& data, NationId nation,
                       const Command& command) {
  return std::visit(Objector{world, data, nation, world.nations[nation]}, command);
}

}  // namespace reprise::world
