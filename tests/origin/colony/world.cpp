// What every game does, whichever rule it plays.
#include "maths.hpp"

namespace colony {
namespace {

float roll_real(World& world, float low, float high) {
  return low + (high - low) * static_cast<float>(roll(world, 100003)) / 100003.0f;
}

void launch(World& world, Ship& ship) {
  ship.offset.x = roll_real(world, -40, 40);
  ship.offset.y = roll_real(world, -40, 40);
  ship.velocity.x = roll_real(world, -3, 3);
  ship.velocity.y = roll_real(world, -3, 3);
  ship.mass = roll_real(world, 1, 4);
  ship.heading = roll_real(world, -3, 3);
}

void enlist(World& world, Soldier& soldier) {
  soldier.x.raw = roll(world, whole(80).raw) - whole(40).raw;
  soldier.y.raw = roll(world, whole(80).raw) - whole(40).raw;
  soldier.speed.raw = 20000 + roll(world, 60000);
  soldier.health.raw = whole(500).raw + roll(world, whole(400).raw);
  soldier.armour.raw = whole(1).raw + roll(world, whole(3).raw);
  soldier.morale = 30 + roll(world, 40);
  soldier.target = roll(world, soldier_count);
  soldier.orders = static_cast<uint32_t>(roll(world, 256));
}

}  // namespace

int32_t roll(World& world, int32_t sides) {
  world.dice = world.dice * 6364136223846793005U + 1442695040888963407U;
  note_draw(world.dice);
  return static_cast<int32_t>((world.dice >> 33) % static_cast<uint32_t>(sides));
}

void found_colony(World& world, uint64_t seed) {
  world.dice = seed;
  world.harbour = {2.5f, -1.25f};
  for (Ship& ship : world.ships) launch(world, ship);
  for (Soldier& soldier : world.soldiers) enlist(world, soldier);
  for (Town& town : world.towns) {
    town.people = 800 + roll(world, 4000);
    town.grain = 20000 + roll(world, 9000);
    town.gold = 5000 + roll(world, 5000);
    town.price = 20 + roll(world, 30);
  }
  for (Region& region : world.regions) {
    region.temperature = roll_real(world, 2, 30) / 1.1;
    region.pressure = roll_real(world, 980, 1040) / 1.001;
    region.humidity = roll_real(world, 0.2f, 0.9f) / 1.1;
  }
  for (int32_t& threat : world.threat) threat = roll(world, 5000);
  for (float& light : world.light) light = roll_real(world, 0, 1);
  reset_caravans();
}

void begin_day(World& world) {
  ++world.day;
  world.wind.x = roll_real(world, -2, 2);
  world.wind.y = roll_real(world, -2, 2);
  for (Ship& ship : world.ships) ship.force = world.wind;
  for (Soldier& soldier : world.soldiers) soldier.morale += roll(world, 3) - 1;
}

void end_day(World& world) {
  for (Ship& ship : world.ships) {
    ship.velocity.x += ship.force.x / ship.mass;
    ship.velocity.y += ship.force.y / ship.mass;
    ship.offset.x += 0.125f * ship.velocity.x;
    ship.offset.y += 0.125f * ship.velocity.y;
  }
  for (int i = 0; i < soldier_count; ++i) {
    world.soldiers[i].health = world.soldiers[i].health - world.hidden.damage[i];
    world.hidden.damage[i] = {};
  }
  for (int i = 0; i < town_count; ++i) {
    Town& town = world.towns[i];
    town.gold += world.hidden.income[i] - town.people / 200;
    town.grain += town.people / 50 - 30;
    world.hidden.income[i] = 0;
  }
}

Vec2 position_of(const World& world, int ship) {
  const Vec2 offset = world.ships[ship].offset;
  return {world.harbour.x + offset.x, world.harbour.y + offset.y};
}

Vec2 velocity_of(const World& world, int ship) { return world.ships[ship].velocity; }

float heading_of(const World& world, int ship) { return world.ships[ship].heading; }

void survey_road(const World& world, int town, Survey& survey) {
  survey.distance = 10 + 3 * town;
  survey.danger = world.threat[town] / 100;
  if (world.day != 9) survey.toll = world.towns[town].price / 4;
}

void count_stores(const World& world, int32_t* counts) {
  const int counted = world.day == 11 ? town_count - 1 : town_count;
  for (int i = 0; i < counted; ++i) counts[i] = world.towns[i].grain / 64;
}

void read_gauges(const World& world, Vec2* winds) {
  for (int i = 0; i < ship_count; ++i) {
    if (world.day != 8 || i != 5) winds[i] = world.wind;
  }
}

}  // namespace colony
