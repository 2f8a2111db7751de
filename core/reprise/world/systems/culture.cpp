// Monthly: minorities grow militant and conscious, and slowly take on their rulers' culture.
#include <reprise/world/systems/systems.hpp>

#include <reprise/world/balance.hpp>
#include <reprise/world/pop_lanes.hpp>
#include <reprise/world/society.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

// For each set of four bits, 1 in the lanes whose bit is set.
constexpr auto lanes_by_bits = [] {
  std::array<std::array<double, lane_count>, 16> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      table[bits][lane] = ((bits >> lane) & 1) != 0 ? 1 : 0;
    }
  }
  return table;
}();

// One bit for each of a class's places, set where the culture is not the rulers'.
REPRISE_ALWAYS_INLINE std::uint32_t minority_bits(const CultureId* culture, CultureId ruling) {
  return (culture[0] != ruling ? 1U : 0U) | (culture[1] != ruling ? 2U : 0U) |
         (culture[2] != ruling ? 4U : 0U) | (culture[3] != ruling ? 8U : 0U);
}

// Gives the number of people in the province's minorities.
REPRISE_ALWAYS_INLINE double agitate_minorities(const World& world, const PopColumns& pops,
                                                ProvinceId province) {
  namespace rules = balance::culture;
  const NationId ruling = world.provinces.owner[province];
  const CultureId* culture = world.culture->of_pop.data();
  const double relief =
      rules::relief_per_suffrage * world.nations[ruling].level_of(Reform::suffrage);
  const Lanes grievance = rules::minority_militancy * (1 - relief);
  Lanes minorities;
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    const std::uint32_t pop = first_pop(province, pop_class);
    const Lanes is_minority =
        Lanes::load(lanes_by_bits[minority_bits(culture + pop, ruling)].data());
    const Lanes aware =
        min(pops.consciousness.at(pop) + is_minority * rules::minority_consciousness, 1.0);
    const Lanes anger = is_minority * grievance * (aware + 1.0);
    pops.consciousness.set(pop, aware);
    pops.militancy.set(pop, min(pops.militancy.at(pop) + anger, 1.0));
    minorities += is_minority * pops.size.at(pop);
  }
  return fold_sum(minorities);
}

// Minorities drift into a pop of the ruling culture. Where the class has none, its smallest pop
// goes over, once it is calm.
void assimilate(World& world, ProvinceId province, std::uint32_t pop_class) {
  namespace rules = balance::culture;
  const std::uint32_t first = first_pop(province, pop_class);
  CultureId* culture = &world.culture->of_pop[first];
  const CultureId ruling = world.provinces.owner[province];
  const std::uint32_t minorities = minority_bits(culture, ruling);
  if (minorities == 0) return;
  const double* size = &world.pops.size[first];
  const double* militancy = &world.pops.militancy[first];
  const auto host = static_cast<std::uint32_t>(std::countr_one(minorities));
  if (host == pops_per_class) {
    const auto smallest = std::min_element(size, size + pops_per_class) - size;
    if (militancy[smallest] < rules::convert_below_militancy) culture[smallest] = ruling;
    return;
  }
  for (std::uint32_t left = minorities; left != 0; left &= left - 1) {
    const auto place = static_cast<std::uint32_t>(std::countr_zero(left));
    const double converts = size[place] * rules::assimilation * (1 - militancy[place]);
    move_people(world, first + place, first + host, whole_part(converts));
  }
  culture[host] = ruling;  // A vacant host has just taken the converts' old culture.
}

}  // namespace

void run_culture(World& world, const GameData& /*data*/, Rng& /*rng*/) {
  for (const ProvinceId province : provinces_of_the_month(world)) {
    for (std::uint32_t i = 0; i < class_count; ++i) assimilate(world, province, i);
  }
  Table<NationId, double>& share = world.culture->minority_share;
  std::fill(share.begin(), share.end(), 0.0);
  run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    for (const ProvinceId province : world.provinces.owner.ids()) {
      share[world.provinces.owner[province]] += agitate_minorities(world, pops, province);
    }
  });
  for (const NationId nation : share.ids()) share[nation] /= world.realm(nation).people();
}

}  // namespace reprise::world
