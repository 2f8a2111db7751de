// The changed version is compiled with contraction on. Each rule has one place to fuse.
#include "world.hpp"

namespace colony {

void fused_float(World& world) {
  for (Ship& ship : world.ships) {
    const float grip = 0.7f / ship.mass;
    // BUILD fused_float
    // CAUSE fused multiply-add
    ship.heading = ship.heading * grip + world.wind.x;
  }
}

void fused_double(World& world) {
  for (Region& region : world.regions) {
    const double kept = 1.0 / (1.0 + region.humidity);
    const double sun = region.pressure / 170.0;
    // BUILD fused_double
    // CAUSE fused multiply-add
    const double warmed = region.temperature * kept + sun;
    region.temperature = warmed < 45.0 ? warmed : 45.0;
  }
}

void fused_vector(World& world) {
  const float dusk = 0.9f + world.wind.x / 50.0f;
  for (float& light : world.light) {
    // BUILD fused_vector
    // CAUSE fused multiply-add
    light = light * dusk + 0.043f;
  }
}

}  // namespace colony
