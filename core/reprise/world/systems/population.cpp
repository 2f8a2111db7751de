// Monthly: births and deaths, migration and change of class. Pops split and merge.
#include <reprise/world/systems/systems.hpp>

#include <reprise/world/balance.hpp>
#include <reprise/world/pop_lanes.hpp>
#include <reprise/world/society.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

// To the nearest whole number, for numbers well below 2^51.
REPRISE_ALWAYS_INLINE Lanes rounded(const Lanes& number) { return number + 0x1.8p52 - 0x1.8p52; }

void set_death_rates(World& world, Table<NationId, double>& death_rate) {
  namespace rules = balance::pops;
  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    const double health = world.realm(id).factor(Modifier::health) +
                          rules::health_per_reform * nation.level_of(Reform::health);
    death_rate[id] = rules::death_rate / health + nation.toll / world.realm(id).people();
    nation.toll = 0;
  }
}

void grow(World& world, Rng& rng) {
  namespace rules = balance::pops;
  Table<NationId, double>& national_rate = world.scratch->by_nation;
  set_death_rates(world, national_rate);
  // Rounding moves from month to month, or small pops would never change.
  const double birth_rounding = rng.unit() - 0.5;
  const double death_rounding = rng.unit() - 0.5;

  run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    Lanes all_births;
    Lanes all_deaths;
    for (const ProvinceId province : world.provinces.owner.ids()) {
      const double people = fold_sum(Lanes::load(world.indexes->heads[province].data()));
      const double room = world.provinces.fertility[province] * rules::people_per_fertility;
      const double death_rate =
          std::min(rules::worst_death_rate,
                   national_rate[world.provinces.owner[province]] +
                       rules::crowding_death_rate * people / room +
                       rules::occupation_death_rate * world.provinces.occupied[province]);
      for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
        const std::uint32_t pop = first_pop(province, pop_class);
        const Lanes size = pops.size.at(pop);
        const Lanes birth_rate =
            pops.satisfaction.at(pop) * rules::births_per_satisfaction + rules::birth_rate;
        const Lanes births = rounded(size * birth_rate + birth_rounding);
        // The last of a pop lives on to hold its cash.
        const Lanes deaths = min(rounded(size * death_rate + death_rounding), max(size - 1.0, 0.0));
        pops.size.set(pop, size + births - deaths);
        all_births += births;
        all_deaths += deaths;
      }
    }
    world.books.births += static_cast<std::uint64_t>(fold_sum(all_births));
    world.books.deaths += static_cast<std::uint64_t>(fold_sum(all_deaths));
  });
}

// Movers join their own culture, or else found a pop in a vacant place, or else blend into the
// first. The search starts at their own place, which keeps a class's pops of like size.
void resettle(World& world, std::uint32_t from, std::uint32_t to_class, double people) {
  const std::vector<CultureId>& culture = world.culture->of_pop;
  std::uint32_t to = to_class;
  for (std::uint32_t step = 0; step < pops_per_class; ++step) {
    const std::uint32_t place = to_class + (from + step) % pops_per_class;
    if (world.pops.size[place] == 0) {
      to = place;
    } else if (culture[place] == culture[from]) {
      to = place;
      break;
    }
  }
  move_people(world, from, to, people);
}

// The discontented move to a neighbouring province where their class fares better.
void migrate(World& world, ProvinceId province, std::uint32_t pop_class, ProvinceId destination) {
  namespace rules = balance::pops;
  const Pops& pops = world.pops;
  const std::uint32_t here = first_pop(province, pop_class);
  const std::uint32_t there = first_pop(destination, pop_class);
  const double promise = pops.satisfaction[there] - pops.militancy[there];
  for (std::uint32_t pop = here; pop < here + pops_per_class; ++pop) {
    if (promise - (pops.satisfaction[pop] - pops.militancy[pop]) < rules::migration_gain) continue;
    resettle(world, pop, there, whole_part(pops.size[pop] * rules::migrant_share));
  }
}

// Peasants leave the land for the places that there are in a class, and return when there are none.
void change_class(World& world, ProvinceId province, std::uint32_t pop_class) {
  namespace rules = balance::pops;
  const ByClass& heads = world.indexes->heads[province];
  const Nation& nation = world.nations[world.provinces.owner[province]];
  const double people = (heads[0] + heads[1]) + (heads[2] + heads[3]);
  const double jobs =
      world.indexes->factory_levels[province] * balance::production::workers_per_level;
  const ByClass places{0,
                       std::min(jobs + people * rules::spare_workers, people * rules::most_workers),
                       people * (balance::start::class_shares[scholars] +
                                 rules::scholars_per_reform * nation.level_of(Reform::schools)),
                       people * balance::start::class_shares[owners]};
  const double gap = places[pop_class] - heads[pop_class];
  if (std::abs(gap) < places[pop_class] * rules::class_change_gap) return;
  const std::uint32_t leaving = gap > 0 ? std::uint32_t{peasants} : pop_class;
  const std::uint32_t joining = gap > 0 ? pop_class : std::uint32_t{peasants};
  const double share = std::min(1.0, std::abs(gap) / heads[leaving]) * rules::class_change_step;
  const std::uint32_t first = first_pop(province, leaving);
  for (std::uint32_t pop = first; pop < first + pops_per_class; ++pop) {
    resettle(world, pop, first_pop(province, joining), whole_part(world.pops.size[pop] * share));
  }
}

// A vacant place is filled from the class's largest pop, and a tiny pop merges into the first.
void split_and_merge(World& world, ProvinceId province, std::uint32_t pop_class) {
  namespace rules = balance::pops;
  const std::uint32_t first = first_pop(province, pop_class);
  const double* size = &world.pops.size[first];
  const double tiny = world.indexes->heads[province][pop_class] * rules::merge_below_share;
  for (std::uint32_t place = 1; place < pops_per_class; ++place) {
    if (size[place] == 0) {
      const double* largest = std::max_element(size, size + pops_per_class);
      if (*largest < rules::split_above) return;
      move_people(world, first + static_cast<std::uint32_t>(largest - size), first + place,
                  whole_part(*largest * rules::split_share));
    } else if (size[place] < tiny) {
      move_people(world, first + place, first, size[place]);
      ++world.tally.merges;
    }
  }
}

}  // namespace

void run_population(World& world, const GameData& data, Rng& rng) {
  grow(world, rng);
  for (const ProvinceId province : provinces_of_the_month(world)) {
    const std::span<const ProvinceId> neighbours = data.geography.neighbours(province);
    for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
      migrate(world, province, pop_class, neighbours[rng.below(neighbours.size())]);
      if (pop_class != peasants) change_class(world, province, pop_class);
      split_and_merge(world, province, pop_class);
    }
  }
  count_heads(world);
}

}  // namespace reprise::world
