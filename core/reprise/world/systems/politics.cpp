// Monthly: want, taxes and reforms shape what pops think. Suppression comes next, and only then is
// unrest measured, so that it is the suppressed state that decides on a rebellion.
#include <reprise/world/systems/systems.hpp>

#include <reprise/world/balance.hpp>
#include <reprise/world/pop_lanes.hpp>
#include <reprise/world/warfare.hpp>

namespace reprise::world {
namespace {

void shape_attitudes(World& world) {
  namespace rules = balance::politics;
  enum : std::uint8_t { burden, learning };
  auto& pressures = world.scratch->four_by_nation;
  for (const NationId id : world.nations.ids()) {
    const Nation& nation = world.nations[id];
    const Realm& realm = world.realm(id);
    pressures[id][burden] = rules::militancy_per_tax * 0.01 * nation.tax_percent -
                            rules::calm_per_suffrage * nation.level_of(Reform::suffrage);
    pressures[id][learning] =
        rules::consciousness_per_scholar_share * realm.heads[scholars] / realm.people() +
        rules::consciousness_per_tech * static_cast<double>(nation.techs.size());
  }
  run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    std::uint32_t pop = 0;
    for (const NationId owner : world.provinces.owner) {
      const Lanes burdened = pressures[owner][burden];
      const Lanes taught = pressures[owner][learning];
      for (std::uint32_t i = 0; i < class_count; ++i, pop += pops_per_class) {
        const Lanes knew = pops.consciousness.at(pop);
        const Lanes aware = min(knew + (taught - knew) * rules::consciousness_step, 1.0);
        const Lanes want = (1.0 - pops.satisfaction.at(pop)) * rules::militancy_per_want;
        const Lanes anger = (want + burdened) * (aware + 0.5);
        const Lanes before = pops.militancy.at(pop);
        pops.militancy.set(pop, clamp_to_unit(before + (anger - before) * rules::militancy_step));
        pops.consciousness.set(pop, aware);
      }
    }
  });
}

}  // namespace

void apply_suppression(World& world) {
  namespace rules = balance::politics;
  const PopColumns pops(world.pops);
  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    if (nation.treasury < 0) nation.suppression_months = 0;  // Unpaid police go home.
    if (nation.suppression_months == 0) continue;
    --nation.suppression_months;
    for (const ProvinceId province : world.realm(id).lands) {
      for (std::uint32_t i = 0, pop = first_pop(province); i < pops_per_province; ++i, ++pop) {
        pops.militancy.values[pop] *= rules::suppressed_militancy;
        double& aware = pops.consciousness.values[pop];
        aware = std::min(1.0, aware + rules::suppressed_consciousness);
      }
    }
  }
}

void measure_unrest(World& world) {
  auto& sums = world.scratch->four_by_nation;
  for (auto& sum : sums) sum = {};
  run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    std::uint32_t pop = 0;
    for (const NationId owner : world.provinces.owner) {
      Lanes militancy;
      Lanes satisfaction;
      Lanes consciousness;
      for (std::uint32_t i = 0; i < class_count; ++i, pop += pops_per_class) {
        const Lanes size = pops.size.at(pop);
        militancy += size * pops.militancy.at(pop);
        satisfaction += size * pops.satisfaction.at(pop);
        consciousness += size * pops.consciousness.at(pop);
      }
      sums[owner][0] += fold_sum(militancy);
      sums[owner][1] += fold_sum(satisfaction);
      sums[owner][2] += fold_sum(consciousness);
    }
  });
  for (const NationId id : world.nations.ids()) {
    const double people = world.realm(id).people();
    world.nations[id].unrest = sums[id][0] / people;
    world.nations[id].satisfaction = sums[id][1] / people;
    world.nations[id].consciousness = sums[id][2] / people;
  }
}

void run_politics(World& world, const GameData& /*data*/, Rng& rng) {
  namespace rules = balance::politics;
  shape_attitudes(world);
  apply_suppression(world);
  measure_unrest(world);
  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    if (nation.reform_pause_months > 0) --nation.reform_pause_months;
    const double excess = nation.unrest - rules::rebellion_unrest;
    if (excess > 0 && !nation.war && can_muster(world) &&
        rng.chance(excess * rules::rebellion_chance_per_unrest)) {
      begin_rebellion(world, id, rng);
    }
  }
}

}  // namespace reprise::world
