// Colony: a small strategy game whose rules have planted faults; ../plant.py explains the markers.
// Its sources include no heavy header, since each is compiled six times.
#pragma once

#include <cstdint>

namespace colony {

using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

constexpr int ship_count = 16;
constexpr int soldier_count = 24;
constexpr int town_count = 8;
constexpr int region_count = 12;
constexpr int tile_count = 256;
constexpr int terrain_cells = 65536;

/// A number with 16 bits on each side of the point.
struct Fixed {
  int32_t raw;
};

struct Vec2 {
  float x, y;
};

struct Ship {
  Vec2 offset;  ///< From the harbour.
  Vec2 velocity;
  Vec2 force;
  float mass;
  float heading;
};

struct Soldier {
  Fixed x, y, speed, health, armour;
  int32_t morale;
  int32_t target;
  uint32_t orders;
};

struct Town {
  int32_t people, grain, gold, price;
  int64_t trade;
};

struct Region {
  double temperature, pressure, humidity;
  int64_t rainfall;
};

/// What is saved, and not hashed.
struct Hidden {
  Fixed damage[soldier_count];
  int32_t income[town_count];
  int32_t fatigue[soldier_count];
  float rot[town_count];
};

struct World {
  int32_t day;
  uint64_t dice;
  Vec2 harbour;
  Vec2 wind;
  Ship ships[ship_count];
  Soldier soldiers[soldier_count];
  Town towns[town_count];
  Region regions[region_count];
  int32_t threat[tile_count];
  float light[tile_count];
  Hidden hidden;
  int32_t terrain_size;  ///< Zero until a rule makes the terrain.
  uint32_t terrain[terrain_cells];
};

/// A game plays one rule, so that one pair of programs serves every fault.
struct Rule {
  const char* name;
  void (*play)(World&);
};
/// Ends with a null name. plant.py writes it.
extern const Rule rules[];

void found_colony(World& world, uint64_t seed);
void begin_day(World& world);
/// Turns forces, damage and income into state, so that a wrong value is stored far from its origin.
void end_day(World& world);
void reset_caravans();

Vec2 position_of(const World& world, int ship);
Vec2 velocity_of(const World& world, int ship);
float heading_of(const World& world, int ship);

/// In [0, sides).
int32_t roll(World& world, int32_t sides);
/// Tells the harness. The adapter defines it.
void note_draw(uint64_t value);

/// Shares the tiles among threads that last as long as the process.
void for_tiles(World& world, void (*job)(World&, int begin, int end));

struct Survey {
  int32_t distance, danger, toll;
};
/// Leaves `toll` unset on one day.
void survey_road(const World& world, int town, Survey& survey);
/// Leaves the last count unset on one day.
void count_stores(const World& world, int32_t* counts);
/// Leaves the wind unset on one day.
void read_gauges(const World& world, Vec2* winds);

}  // namespace colony
