// What the kernels over pops share. For the world's own sources only.
#pragma once

#include <reprise/base/strict_fp.hpp>
#include <reprise/math/lanes.hpp>
#include <reprise/world/world.hpp>

namespace reprise::world {

static_assert(pops_per_class == lane_count && class_count == lane_count);

/// A column's address. Kernels hold these by value, since a store through a vector's own pointer
/// would make the compiler read every such pointer again.
struct PopColumn {
  double* values;

  REPRISE_ALWAYS_INLINE Lanes at(std::uint32_t pop) const { return Lanes::load(values + pop); }
  REPRISE_ALWAYS_INLINE void set(std::uint32_t pop, const Lanes& to) const {
    to.store(values + pop);
  }
};

struct PopColumns {
  explicit PopColumns(Pops& pops)
      : size{pops.size.data()},
        cash{pops.cash.data()},
        satisfaction{pops.satisfaction.data()},
        militancy{pops.militancy.data()},
        consciousness{pops.consciousness.data()} {}

  PopColumn size, cash, satisfaction, militancy, consciousness;
};

REPRISE_ALWAYS_INLINE Lanes clamp_to_unit(const Lanes& value) { return min(max(value, 0.0), 1.0); }

/// Gives each person of a province the sum in their class's lane.
REPRISE_ALWAYS_INLINE void pay_each_head(const PopColumns& pops, ProvinceId province,
                                         const Lanes& per_head) {
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    const std::uint32_t pop = first_pop(province, pop_class);
    pops.cash.set(pop, pops.cash.at(pop) + pops.size.at(pop) * per_head[pop_class]);
  }
}

}  // namespace reprise::world
