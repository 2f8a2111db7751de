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
  run_vectorized([&world]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    for (const NationId id : world.nations.ids()) {
      const Nation& nation = world.nations[id];
      const Realm& realm = world.realm(id);
      const Lanes burden = rules::militancy_per_tax * 0.01 * nation.tax_percent -
                           rules::calm_per_suffrage * nation.level_of(Reform::suffrage);
      const Lanes learning = std::min(
          1.0, rules::consciousness_per_scholar_share * realm.heads[scholars] / realm.people() +
                   rules::consciousness_per_tech * static_cast<double>(nation.techs.size()));
      for (const ProvinceId province : realm.lands) {
        for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
          const std::uint32_t pop = first_pop(province, pop_class);
          Lanes aware = pops.consciousness.at(pop);
          aware += (learning - aware) * rules::consciousness_step;
          const Lanes want = (1.0 - pops.satisfaction.at(pop)) * rules::militancy_per_want;
          const Lanes anger = (want + burden) * (aware + 0.5);
          const Lanes before = pops.militancy.at(pop);
          pops.militancy.set(pop, clamp_to_unit(before + (anger - before) * rules::militancy_step));
          pops.consciousness.set(pop, min(aware, 1.0));
        }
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
  run_vectorized([&world]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    for (const NationId id : world.nations.ids()) {
      Lanes militancy;
      Lanes satisfaction;
      Lanes consciousness;
      for (const ProvinceId province : world.realm(id).lands) {
        for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
          const std::uint32_t pop = first_pop(province, pop_class);
          const Lanes size = pops.size.at(pop);
          militancy += size * pops.militancy.at(pop);
          satisfaction += size * pops.satisfaction.at(pop);
          consciousness += size * pops.consciousness.at(pop);
        }
      }
      const double people = world.realm(id).people();
      Nation& nation = world.nations[id];
      nation.unrest = fold_sum(militancy) / people;
      nation.satisfaction = fold_sum(satisfaction) / people;
      nation.consciousness = fold_sum(consciousness) / people;
    }
  });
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
