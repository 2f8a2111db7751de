// Rules that draw, through two helpers.
#include "world.hpp"

// SHIFT 7
namespace colony {
namespace {

[[gnu::noinline]] bool happens(World& world, int32_t percent) { return roll(world, 100) < percent; }

}  // namespace

void draw_added(World& world) {
  for (Town& town : world.towns) {
    if (happens(world, 30)) town.people += 5;
    // ADD draw_added: happens(world, 10);
    // DRAW at fault
    if (happens(world, 20)) town.gold -= 11;
  }
}

void draw_removed(World& world) {
  for (Town& town : world.towns) {
    if (happens(world, 40)) town.grain += 70;
    // REMOVE draw_removed
    // DRAW at fault
    if (happens(world, 15)) town.price += 1;
    town.trade += roll(world, 9);
  }
}

void draw_as_symptom(World& world) {
  int32_t unrest[town_count];
  for (int i = 0; i < town_count; ++i) {
    const Town& town = world.towns[i];
    // FAULT draw_as_symptom: * 23 => * 29
    // DRAW symptom
    const int32_t hunger = town.people * 23;
    unrest[i] = hunger / town.grain;
  }
  for (int i = 0; i < town_count; ++i) {
    if (unrest[i] < 3) continue;
    if (happens(world, 50)) world.towns[i].gold -= 60;
  }
}

}  // namespace colony
