#include <reprise/world/repair.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/invariants.hpp>
#include <reprise/world/national_stocks.hpp>

namespace reprise::world {

void ensure_culture_state(World& world) {
  if (world.culture) return;
  CultureState& culture = world.culture.emplace();
  culture.minority_share.resize(world.nations.size());
  for (const NationId owner : world.provinces.owner) {
    culture.of_pop.insert(culture.of_pop.end(), pops_per_province, owner);
  }
}

void ensure_crisis_state(World& world) {
  if (!world.crisis) world.crisis.emplace().tension.resize(world.nations.size());
}

void heal_world(World& world, const GameData& data) {
  ensure_culture_state(world);
  ensure_crisis_state(world);
  for (Nation& nation : world.nations) align_ledger(nation.stocks);
  if (!check_structure(world, data)) rebuild_indexes(world, data);
}

}  // namespace reprise::world
