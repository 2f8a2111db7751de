#include <reprise/world/relations.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

template <class Relations>
auto place_of_relation(Relations& relations, NationId other) {
  return std::partition_point(relations.begin(), relations.end(),
                              [&](const Relation& relation) { return relation.other < other; });
}

bool touches(const World& world, const GameData& data, ProvinceId province, NationId nation) {
  const auto neighbours = data.geography.neighbours(province);
  return std::any_of(neighbours.begin(), neighbours.end(),
                     [&](ProvinceId next) { return world.provinces.owner[next] == nation; });
}

}  // namespace

const Relation* find_relation(const Nation& nation, NationId other) {
  const auto place = place_of_relation(nation.relations, other);
  return place != nation.relations.end() && place->other == other ? &*place : nullptr;
}

Relation& relation_of(World& world, NationId nation, NationId other) {
  std::vector<Relation>& relations = world.nations[nation].relations;
  const auto place = place_of_relation(relations, other);
  if (place != relations.end() && place->other == other) return *place;
  return *relations.insert(place, {other});
}

void meet_neighbours(World& world, const GameData& data, ProvinceId province) {
  const NationId owner = world.provinces.owner[province];
  for (const ProvinceId next : data.geography.neighbours(province)) {
    const NationId neighbour = world.provinces.owner[next];
    if (neighbour == owner) continue;
    relation_of(world, owner, neighbour);
    relation_of(world, neighbour, owner);
  }
}

void set_alliance(World& world, NationId a, NationId b, bool is_ally) {
  relation_of(world, a, b).is_ally = is_ally;
  relation_of(world, b, a).is_ally = is_ally;
}

bool are_allies(const World& world, NationId a, NationId b) {
  const Relation* relation = find_relation(world.nations[a], b);
  return relation != nullptr && relation->is_ally;
}

std::uint32_t count_allies(const Nation& nation) {
  std::uint32_t allies = 0;
  for (const Relation& relation : nation.relations) allies += relation.is_ally ? 1 : 0;
  return allies;
}

bool share_a_border(const World& world, const GameData& data, NationId a, NationId b) {
  const std::vector<ProvinceId>& lands = world.realm(a).lands;
  return std::any_of(lands.begin(), lands.end(),
                     [&](ProvinceId province) { return touches(world, data, province, b); });
}

std::optional<ProvinceId> coveted_province(const World& world, const GameData& data,
                                           NationId claimant, NationId holder) {
  std::optional<ProvinceId> best;
  std::uint32_t best_appeal = 0;
  for (const ProvinceId province : world.realm(holder).lands) {
    if (province == world.nations[holder].capital) continue;
    if (!touches(world, data, province, claimant)) continue;
    const CultureId* cultures = &world.culture->of_pop[first_pop(province)];
    const auto kin = std::count(cultures, cultures + pops_per_province, claimant);
    const std::uint32_t appeal = 1 + static_cast<std::uint32_t>(kin) +
                                 world.provinces.occupied[province] * 2 * pops_per_province;
    if (appeal > best_appeal) {
      best_appeal = appeal;
      best = province;
    }
  }
  return best;
}

double military_strength(const World& world, NationId nation) {
  return world.realm(nation).armies * world.realm(nation).factor(Modifier::combat);
}

bool is_great_power(const World& world, NationId nation) {
  return world.nations[nation].rank <
         std::max(balance::diplomacy::least_powers,
                  world.nations.count() / balance::diplomacy::nations_per_power);
}

void rank_nations(World& world) {
  Table<NationId, double>& score = world.scratch->by_nation;
  std::vector<NationId>& ranking = world.scratch->ranking;
  ranking.clear();
  for (const NationId nation : world.nations.ids()) {
    score[nation] = world.nations[nation].prestige +
                    world.realm(nation).factory_levels * balance::diplomacy::score_per_level +
                    military_strength(world, nation) * balance::diplomacy::score_per_army;
    ranking.push_back(nation);
  }
  // The id breaks every tie, so all sorts agree.
  std::sort(ranking.begin(), ranking.end(), [&](NationId a, NationId b) {
    return score[a] != score[b] ? score[a] > score[b] : a < b;
  });
  std::uint16_t rank = 0;
  for (const NationId nation : ranking) world.nations[nation].rank = rank++;
}

}  // namespace reprise::world
