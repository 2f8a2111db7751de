#include <reprise/world/warfare.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/society.hpp>

#include <cstdlib>

namespace reprise::world {
namespace {

void call_allies(World& world, const War& war, Side side) {
  const NationId enemy = war.leader_of(opposite(side));
  for (const Relation& relation : world.nations[war.leader_of(side)].relations) {
    if (relation.is_ally && !are_allies(world, relation.other, enemy)) {
      join_war(world, relation.other, war.id, side);
    }
  }
}

void end_rebellion(World& world, const War& war) {
  std::erase_if(world.armies,
                [&](const Army& army) { return army.is_rebel && army.nation == war.defender; });
  stir(world, war.defender, balance::politics::militancy_after_rebellion);
  if (war.score <= 0) return;
  Nation& nation = world.nations[war.defender];
  add_prestige(nation, -balance::war::victory_prestige);
  std::uint8_t& suffrage = nation.reforms[index_of(Reform::suffrage)];
  if (suffrage < balance::politics::most_reform_level) {
    ++suffrage;
    ++world.tally.reforms;
  }
}

void impose_terms(World& world, const GameData& data, const War& war) {
  const int provinces = std::abs(war.score) / balance::war::score_per_province;
  if (provinces == 0) return;
  const Side winning = war.score > 0 ? Side::attacker : Side::defender;
  const NationId winner = war.leader_of(winning);
  const NationId loser = war.leader_of(opposite(winning));
  for (int taken = 0; taken < provinces; ++taken) {
    const std::optional<ProvinceId> prize = coveted_province(world, data, winner, loser);
    if (prize) cede_province(world, data, *prize, winner);
  }
  const double indemnity = balance::war::indemnity_months * world.nations[loser].budget.revenue;
  world.nations[loser].treasury -= indemnity;
  world.nations[winner].treasury += indemnity;
  add_prestige(world.nations[winner], balance::war::victory_prestige);
  add_prestige(world.nations[loser], -balance::war::victory_prestige);
}

}  // namespace

bool can_muster(const World& world) {
  return world.ids.next < IdSource::most &&
         world.armies.size() <
             world.provinces.owner.size() * balance::war::most_armies_per_province;
}

void raise_army(World& world, NationId nation, ProvinceId province, bool is_rebel) {
  world.armies.push_back({mint_id(world.ids), nation, is_rebel, province, province,
                          balance::war::army_men, balance::war::full_morale});
  if (!is_rebel) ++world.indexes->realms[nation].armies;
}

void disband_spent_armies(World& world) {
  std::erase_if(world.armies, [&](const Army& army) {
    if (army.men >= balance::war::disband_below_men) return false;
    if (!army.is_rebel) --world.indexes->realms[army.nation].armies;
    return true;
  });
  Table<NationId, double>& rebels = world.scratch->by_nation;
  std::fill(rebels.begin(), rebels.end(), 0.0);
  for (const Army& army : world.armies) {
    if (army.is_rebel) rebels[army.nation] += 1;
  }
  for (War& war : world.wars) {
    if (war.is_rebellion() && rebels[war.defender] == 0) war.score = -balance::war::full_score;
  }
}

void join_war(World& world, NationId nation, EntityId war, Side side) {
  if (world.nations[nation].war) return;
  world.nations[nation].war = war;
  world.nations[nation].side = side;
}

void begin_war(World& world, NationId attacker, NationId defender) {
  const War war{mint_id(world.ids), attacker, defender};
  world.wars.push_back(war);
  ++world.tally.wars_begun;
  set_alliance(world, attacker, defender, false);
  relation_of(world, attacker, defender).opinion = balance::diplomacy::war_opinion;
  relation_of(world, defender, attacker).opinion = balance::diplomacy::war_opinion;
  join_war(world, attacker, war.id, Side::attacker);
  join_war(world, defender, war.id, Side::defender);
  call_allies(world, war, Side::defender);
  call_allies(world, war, Side::attacker);
}

void begin_rebellion(World& world, NationId nation, Rng& rng) {
  const War war{mint_id(world.ids), nation, nation};
  world.wars.push_back(war);
  ++world.tally.rebellions;
  join_war(world, nation, war.id, Side::defender);
  const Realm& realm = world.realm(nation);
  const std::uint32_t most = 1 + realm.provinces() / balance::politics::provinces_per_rebel_army;
  for (std::uint32_t left = 1 + rng.below(most); left > 0 && can_muster(world); --left) {
    raise_army(world, nation, realm.lands[rng.below(realm.provinces())], true);
  }
}

void end_war(World& world, const GameData& data, EntityId id) {
  const War war = *find_by_id(world.wars, id);
  std::erase_if(world.wars, [&](const War& other) { return other.id == id; });
  if (war.is_rebellion()) {
    end_rebellion(world, war);
  } else {
    impose_terms(world, data, war);
    relation_of(world, war.attacker, war.defender).truce_months = balance::diplomacy::truce_months;
    relation_of(world, war.defender, war.attacker).truce_months = balance::diplomacy::truce_months;
    ++world.tally.wars_ended;
  }
  for (const NationId nation : world.nations.ids()) {
    if (world.nations[nation].war != id) continue;
    world.nations[nation].war.reset();
    for (const ProvinceId land : world.realm(nation).lands) world.provinces.occupied[land] = 0;
  }
}

void cede_province(World& world, const GameData& data, ProvinceId province, NationId to) {
  Indexes& indexes = *world.indexes;
  Realm& loser = indexes.realms[world.provinces.owner[province]];
  Realm& gainer = indexes.realms[to];
  std::erase(loser.lands, province);
  gainer.lands.insert(std::lower_bound(gainer.lands.begin(), gainer.lands.end(), province),
                      province);
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    loser.heads[pop_class] -= indexes.heads[province][pop_class];
    gainer.heads[pop_class] += indexes.heads[province][pop_class];
  }
  loser.factory_levels -= indexes.factory_levels[province];
  gainer.factory_levels += indexes.factory_levels[province];

  world.provinces.owner[province] = to;
  world.provinces.occupied[province] = 0;
  meet_neighbours(world, data, province);
  std::uint8_t& infamy = world.nations[to].infamy;
  infamy = static_cast<std::uint8_t>(std::min<int>(infamy + balance::diplomacy::infamy_per_province,
                                                   balance::diplomacy::most_infamy));
  ++world.tally.provinces_ceded;
}

}  // namespace reprise::world
