#include "game.hpp"

#include <reprise/world/balance.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/trade.hpp>

#include <algorithm>
#include <cstdlib>

namespace reprise::world {
namespace {

double factory_levels_of(const World& world) {
  double levels = 0;
  for (const Realm& realm : world.indexes->realms) levels += realm.factory_levels;
  return levels;
}

struct PriceRecord {
  double lowest = 1e9;
  double highest = 0;
  int times_pinned = 0;
};

void expect_full_size(const World& world) {
  EXPECT_GE(count_pops(world), 10'000U);
  EXPECT_GE(world.factories.size(), 850U);
  EXPECT_GE(world.armies.size(), 380U);
}

void play_a_decade(Game& game, Table<GoodId, PriceRecord>& prices) {
  const Tally before = game.world.tally;
  const double people_before = count_people(game.world);
  for (int fifth_of_year = 0; fifth_of_year < 50; ++fifth_of_year) {
    ASSERT_EQ(game.play(days_per_year / 5).violation(), "") << "day " << game.world.day;
    expect_full_size(game.world);
    for (const GoodId good : prices.ids()) {
      const double price = relative_price(game.world, game.data, good);
      PriceRecord& record = prices[good];
      record.lowest = std::min(record.lowest, price);
      record.highest = std::max(record.highest, price);
      if (std::max(price, 1 / price) > 0.95 * balance::market::price_range) ++record.times_pinned;
    }
  }
  EXPECT_GT(game.world.tally.wars_begun, before.wars_begun) << "day " << game.world.day;
  EXPECT_GT(game.world.tally.wars_ended, before.wars_ended) << "day " << game.world.day;
  EXPECT_GT(count_people(game.world), people_before) << "day " << game.world.day;
}

void expect_a_living_century(std::uint64_t seed) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  Game game(built_in_scenario("standard"), seed);
  const World& world = game.world;
  const double first_levels = factory_levels_of(world);
  expect_full_size(world);
  Table<GoodId, PriceRecord> prices(game.data.goods.size());
  for (int decade = 0; decade < 10; ++decade) play_a_decade(game, prices);

  for (const GoodId good : prices.ids()) {
    EXPECT_GT(prices[good].highest / prices[good].lowest, 1.25) << game.data.goods[good].name;
    EXPECT_LE(prices[good].times_pinned, 5) << game.data.goods[good].name;  // Of 500.
  }
  EXPECT_GT(count_people(world), 2.0 * static_cast<double>(world.books.opening_people));
  EXPECT_GT(factory_levels_of(world), 2 * first_levels);
  const auto& knowing = world.indexes->nations_knowing;
  EXPECT_GE(std::count_if(knowing.begin(), knowing.end(), [](std::uint32_t n) { return n > 33; }),
            30);
  EXPECT_GT(world.tally.provinces_ceded, 50U);
  for (const Realm& realm : world.indexes->realms) {
    EXPECT_LT(realm.provinces(), game.data.provinces / 4);
  }
  const Tally& tally = world.tally;
  for (const std::uint32_t count : {tally.battles, tally.rebellions, tally.crises, tally.reforms,
                                    tally.bankruptcies, tally.events, tally.splits, tally.merges}) {
    EXPECT_GT(count, 0U);
  }
  ASSERT_EQ(world.chronicle.size(), balance::chronicle_years);
  EXPECT_EQ(world.chronicle.back().year, 1929U);
}

TEST(Liveness, StandardStaysAliveForACentury) {
  const char* wanted = std::getenv("REPRISE_WORLD_SEEDS");
  const int seeds = wanted != nullptr ? std::stoi(wanted) : 1;
  ASSERT_GT(seeds, 0);
  for (int i = 0; i < seeds; ++i) expect_a_living_century(well_known_seed + i);
}

TEST(Liveness, SmallHoldsEveryInvariantOnEveryDayInEveryMode) {
  for (const Clearing clearing : {Clearing::settle, Clearing::fcfs}) {
    for (const Streams streams : {Streams::shared, Streams::per_system}) {
      GameData data = built_in_scenario("small");
      data.clearing = clearing;
      data.streams = streams;
      Game game(data);
      while (game.world.day < 5'000) ASSERT_EQ(game.play(1).violation(), "") << game.world.day;
    }
  }
}

}  // namespace
}  // namespace reprise::world
