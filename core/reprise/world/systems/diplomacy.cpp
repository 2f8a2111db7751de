// Monthly: opinions drift, alliances lapse, truces run out, and the powers are ranked.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

int settled_opinion(const Nation& nation, const Nation& other, const Relation& relation) {
  namespace rules = balance::diplomacy;
  const bool is_akin = nation.level_of(Reform::suffrage) == other.level_of(Reform::suffrage);
  return (relation.is_ally ? rules::ally_goodwill : 0) +
         (is_akin ? rules::shared_suffrage_goodwill : 0) -
         other.infamy * rules::ill_will_per_infamy - other.tariff_percent;
}

}  // namespace

void run_diplomacy(World& world, const GameData& /*data*/, Rng& rng) {
  namespace rules = balance::diplomacy;
  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    for (Relation& relation : nation.relations) {
      const int gap =
          settled_opinion(nation, world.nations[relation.other], relation) - relation.opinion;
      const int mood = rng.below(2 * rules::mood_swing + 1) - rules::mood_swing;
      relation.opinion = static_cast<std::int16_t>(
          std::clamp(relation.opinion + gap / rules::opinion_inertia + mood, -rules::most_opinion,
                     rules::most_opinion));
      if (relation.truce_months > 0) --relation.truce_months;
      if (relation.opinion < rules::alliance_ends_below && relation.is_ally) {
        relation.is_ally = false;
        relation_of(world, relation.other, id).is_ally = false;
      }
    }
    if (nation.infamy > 0) --nation.infamy;
    nation.prestige *= balance::politics::prestige_decay;
  }
  rank_nations(world);
}

}  // namespace reprise::world
