// Monthly: restless minorities build tension until a neighbour claims a province. The powers take
// sides, and the crisis ends in a settlement or, between even sides, in a war.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/warfare.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

void build_tension(World& world) {
  namespace rules = balance::crisis;
  for (const NationId id : world.nations.ids()) {
    const Nation& nation = world.nations[id];
    const double strain =
        rules::tension_per_minority_unrest * world.culture->minority_share[id] * nation.unrest +
        rules::tension_per_infamy * nation.infamy;
    double& tension = world.crisis->tension[id];
    tension = std::min(tension * rules::tension_decay + strain, rules::most_tension);
  }
}

// The tensest nation is challenged by the neighbour that likes it least.
void open_crisis(World& world, const GameData& data) {
  CrisisState& state = *world.crisis;
  const auto tensest = std::max_element(state.tension.begin(), state.tension.end());
  if (*tensest < balance::crisis::opens_at_tension) return;
  *tensest = 0;
  const auto holder = static_cast<NationId>(tensest - state.tension.begin());
  int worst_opinion = balance::diplomacy::most_opinion + 1;
  for (const Relation& relation : world.nations[holder].relations) {
    const Relation* view = find_relation(world.nations[relation.other], holder);
    if (view == nullptr || view->is_ally || view->opinion >= worst_opinion) continue;
    if (const auto province = coveted_province(world, data, relation.other, holder)) {
      worst_opinion = view->opinion;
      state.open = Crisis{relation.other, holder, *province, balance::crisis::months};
    }
  }
  if (state.open) ++world.tally.crises;
}

void resolve_crisis(World& world, const GameData& data, const Crisis& crisis) {
  namespace rules = balance::crisis;
  if (world.provinces.owner[crisis.province] != crisis.holder) return;
  double for_claim = military_strength(world, crisis.claimant);
  double against = military_strength(world, crisis.holder);
  for (const Backer& backer : world.crisis->backers) {
    (backer.side == Side::attacker ? for_claim : against) +=
        military_strength(world, backer.nation);
  }
  const bool is_even =
      std::max(for_claim, against) < std::min(for_claim, against) * rules::backs_down_at_odds;
  if (is_even && !world.nations[crisis.claimant].war && !world.nations[crisis.holder].war &&
      can_muster(world)) {
    begin_war(world, crisis.claimant, crisis.holder);
    for (const Backer& backer : world.crisis->backers) {
      join_war(world, backer.nation, world.wars.back().id, backer.side);
    }
    return;
  }
  const Side winning = for_claim > against ? Side::attacker : Side::defender;
  const auto reward = [&](NationId nation, Side side) {
    add_prestige(world.nations[nation], side == winning ? rules::prestige : -rules::prestige);
  };
  reward(crisis.claimant, Side::attacker);
  reward(crisis.holder, Side::defender);
  for (const Backer& backer : world.crisis->backers) reward(backer.nation, backer.side);
  if (winning == Side::attacker) cede_province(world, data, crisis.province, crisis.claimant);
}

}  // namespace

void run_crisis(World& world, const GameData& data, Rng& /*rng*/) {
  build_tension(world);
  CrisisState& state = *world.crisis;
  if (!state.open) {
    if (state.pause_months == 0) return open_crisis(world, data);
    --state.pause_months;
  } else if (state.open->months_left > 1) {
    --state.open->months_left;
  } else {
    resolve_crisis(world, data, *state.open);
    state.open.reset();
    state.backers.clear();
    state.pause_months = balance::crisis::pause_months;
  }
}

}  // namespace reprise::world
