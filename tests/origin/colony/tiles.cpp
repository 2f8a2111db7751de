// Rules that run on the worker pool.
#include "world.hpp"

namespace colony {
namespace {

void spread_threat(World& world, int begin, int end) {
  for (int tile = begin; tile < end; ++tile) {
    const Soldier& nearest = world.soldiers[tile % soldier_count];
    const int32_t fresh = nearest.morale * 11;
    // FAULT worker_integer: / 4 => / 5
    const int32_t faded = world.threat[tile] / 4;
    world.threat[tile] += fresh - faded;
  }
}

void spread_light(World& world, int begin, int end) {
  for (int tile = begin; tile < end; ++tile) {
    const float shade = 1.5f + world.ships[tile % ship_count].mass;
    // FAULT worker_float: / shade => * (1.0f / shade)
    const float dimmed = world.light[tile] / shade;
    world.light[tile] = dimmed + 0.25f;
  }
}

void raise_alarms(World& world, int begin, int end) {
  for (int tile = begin; tile < end; ++tile) {
    // FAULT worker_one_tile: tile > => tile >=
    if (tile > 200 + world.day) {
      world.threat[tile] += world.threat[tile] % 17 + 1;
    }
  }
}

}  // namespace

void worker_integer(World& world) { for_tiles(world, spread_threat); }
void worker_float(World& world) { for_tiles(world, spread_light); }
void worker_one_tile(World& world) { for_tiles(world, raise_alarms); }

}  // namespace colony
