// Rules in a shared library.
#include "world.hpp"

// SHIFT 5
namespace colony {

void library_constant(World& world) {
  for (Region& region : world.regions) {
    const double excess = region.pressure - 1000.0;
    // FAULT library_constant: 0.0065 => 0.0066
    // CAUSE constant
    const double warming = excess * 0.0065;
    region.temperature += warming / (1.0 + region.humidity);
  }
}

void library_sum_regrouped(World& world) {
  for (int i = 1; i + 1 < region_count; ++i) {
    const double west = world.regions[i - 1].temperature;
    const double here = world.regions[i].temperature;
    const double east = world.regions[i + 1].temperature;
    // FAULT library_sum_regrouped: west + here + east => west + (here + east)
    const double total = west + here + east;
    world.regions[i].temperature = total / 3.0;
  }
}

void library_cast(World& world) {
  for (Region& region : world.regions) {
    const double drops = region.humidity * region.pressure * 4e6;
    // FAULT library_cast: <int64_t> => <int32_t>
    // CAUSE out of range
    const int64_t fallen = static_cast<int64_t>(drops);
    region.rainfall += fallen / 4096;
  }
}

void library_libm(World& world) {
  for (Region& region : world.regions) {
    const double warmth = region.temperature / 17.3 - region.humidity;
    // CHECK library_libm: libm
    // CAUSE exp
    const double vapour = __builtin_exp(warmth);
    region.humidity = vapour / (vapour + 2.0);
  }
}

}  // namespace colony
