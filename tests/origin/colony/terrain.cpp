// Rules with one tick of about 200 million instructions, in which one cell goes wrong.
#include "world.hpp"

// SHIFT 3
namespace colony {
namespace {

constexpr int32_t terrain_day = 6;

// No two cells have the same height.
uint32_t height_of(int cell) { return static_cast<uint32_t>(cell) * 40503U % terrain_cells; }

uint32_t weathered(uint32_t rock, uint32_t rounds) {
  for (uint32_t round = 0; round < rounds; ++round) {
    rock ^= rock >> 15;
    rock = rock * 2246822519U + round;
  }
  return rock;
}

}  // namespace

void long_tick(World& world) {
  if (world.day != terrain_day) return;
  world.terrain_size = terrain_cells;
  for (int cell = 0; cell < terrain_cells; ++cell) {
    const uint32_t height = height_of(cell);
    uint32_t rock = weathered(height, 370 + height % 16);
    // FAULT long_tick: height > => height >=
    if (height > 30011) {
      rock = rock / 3 + height;
    }
    world.terrain[cell] = rock;
  }
}

// The cell goes wrong in one of the middle passes, and every later pass writes it again.
void long_tick_in_passes(World& world) {
  if (world.day != terrain_day) return;
  world.terrain_size = terrain_cells;
  for (uint32_t pass = 0; pass < 16; ++pass) {
    for (int cell = 0; cell < terrain_cells; ++cell) {
      const uint32_t height = height_of(cell);
      uint32_t rock = weathered(world.terrain[cell] + height, 20 + height % 4);
      if (pass == 9 && height == 51001) {
        // FAULT long_tick_in_passes: rock / 7 => rock / 9
        rock -= rock / 7;
      }
      world.terrain[cell] = rock;
    }
  }
}

}  // namespace colony
