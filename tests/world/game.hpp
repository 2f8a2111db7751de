#pragma once

#include <reprise/state/hash.hpp>
#include <reprise/world/calendar.hpp>
#include <reprise/world/day_loop.hpp>
#include <reprise/world/invariants.hpp>
#include <reprise/world/scenario.hpp>

#include <gmock/gmock.h>

namespace reprise::world {

using ::testing::HasSubstr;

inline constexpr std::uint64_t well_known_seed = 6602;

/// A world with its data.
struct Game {
  explicit Game(GameData scenario = built_in_scenario("small"),
                std::uint64_t seed = well_known_seed)
      : data(std::move(scenario)), world(create_world(data, seed)) {}

  Game& play(std::uint64_t days, const Schedule& schedule = Schedule::built_in()) {
    for (; days > 0; --days) {
      Tick tick(world.day + 1);
      advance_day(world, data, tick, schedule);
    }
    return *this;
  }
  Game& play_years(std::uint64_t years, const Schedule& schedule = Schedule::built_in()) {
    return play(years * days_per_year, schedule);
  }

  /// Empty if every invariant holds.
  std::string violation() const { return check_world(world, data).value_or(""); }
  Hash hash() const { return hash_of(world); }
  Nation& player() { return world.nations[data.player]; }
  double paid_over_spent() const {
    return world.books.paid_to_sellers / world.books.spent_by_buyers;
  }

  GameData data;
  World world;
};

}  // namespace reprise::world
