#include "game.hpp"

#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>
#include <reprise/world/repair.hpp>
#include <reprise/world/simulation.hpp>

#include <functional>
#include <limits>

namespace reprise::world {
namespace {

void load(Game& game, const Json& save) {
  game.world = from_json<World>(save);
  heal_world(game.world, game.data);
}

/// A game with a war under way and a crisis open.
const Game& busy_game() {
  static const Game game = [] {
    Game played;
    while (played.world.wars.empty() || !played.world.crisis->open) played.play(1);
    return played;
  }();
  return game;
}

TEST(Saves, ALedgerWithAnUnknownStockIsRefusedAsItLoads) {
  Game game;
  game.world.nations[NationId{0}].stocks.stocks.element_names = ElementNames({"moonshine"});
  EXPECT_THAT(testing::error_of([&] { load(game, to_json(game.world)); }), HasSubstr("moonshine"));
}

TEST(Saves, AReloadedWorldPlaysOnToTheSameBits) {
  Game kept;
  Game reloaded;
  for (int round = 0; round < 40; ++round) {
    load(reloaded, parse_json(to_text(to_json(reloaded.world)), "save"));
    ASSERT_EQ(reloaded.play(457).hash(), kept.play(457).hash()) << "round " << round;
  }
}

TEST(Saves, OneWithNoCrisisOrCultureSectionHealsAndPlaysOn) {
  Json save = to_json(busy_game().world);
  ASSERT_FALSE(save.take("crisis").is_null());
  ASSERT_FALSE(save.take("culture").is_null());
  Game game;
  load(game, save);
  ASSERT_EQ(game.violation(), "");
  EXPECT_FALSE(game.world.crisis->open);
  EXPECT_EQ(game.world.culture->of_pop.back(), game.world.provinces.owner.back());
  EXPECT_EQ(game.play_years(40).violation(), "");
  EXPECT_GT(game.world.tally.crises, busy_game().world.tally.crises);
}

TEST(Invariants, EachKindOfFaultIsNamedByItsPath) {
  const auto expect_fault = [](const char* text, const std::function<void(World&)>& damage) {
    Game game = busy_game();
    damage(game.world);
    heal_world(game.world, game.data);
    EXPECT_THAT(game.violation(), HasSubstr(text));
  };
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  expect_fault("in money, but", [](World& w) { w.pops.cash[4] += 1; });
  expect_fault("but buyers spent only", [](World& w) { w.books.paid_to_sellers *= 1.001; });
  expect_fault("market.week[2]", [](World& w) { w.market.week[GoodId{2}].bought += 1; });
  expect_fault("people, but the books", [](World& w) { w.pops.size[3] += 1; });
  expect_fault("pops.size[3]: not a whole", [](World& w) { w.pops.size[3] += 0.5; });
  expect_fault("pops.militancy[7]", [](World& w) { w.pops.militancy[7] = nan; });
  expect_fault("pops.cash: expected 768", [](World& w) { w.pops.cash.pop_back(); });
  expect_fault("provinces.owner[47]", [](World& w) { w.provinces.owner.back() = NationId{10}; });
  expect_fault("armies[0].province", [](World& w) { w.armies[0].province = ProvinceId{48}; });
  expect_fault("not below the counter", [](World& w) { w.ids.next = 3; });
  expect_fault("no such war", [](World& w) { w.wars.clear(); });
  expect_fault("nations: expected 10", [](World& w) { w = {}; });
}

// Each list stands in by its first and last entries, so that every field has its chance.
void gather_numbers(Json& json, std::vector<Json*>& numbers) {
  if (json.is_number()) numbers.push_back(&json);
  if (Json::Object* object = json.if_object()) {
    for (Json& member : object->values()) gather_numbers(member, numbers);
  } else if (Json::Array* array = json.if_array(); array != nullptr && !array->empty()) {
    gather_numbers(array->front(), numbers);
    if (array->size() > 1) gather_numbers(array->back(), numbers);
  }
}

TEST(Invariants, ASaveWithAnyNumberChangedIsRefusedOrPlaysOnSoundly) {
  Json save = to_json(busy_game().world);
  std::vector<Json*> numbers;
  gather_numbers(save, numbers);
  int refused = 0;
  int played = 0;
  Game game;
  for (Json* number : numbers) {
    const Json original = *number;
    for (const Json& odd : {Json(0), Json(1), Json(255), Json(-1), Json(1e-320), Json(1e9),
                            Json(1e30), Json(UINT64_MAX)}) {
      *number = odd;
      try {
        load(game, save);
      } catch (const Error&) {
        continue;
      }
      if (!game.violation().empty()) {
        ++refused;
      } else {
        ++played;
        ASSERT_EQ(game.play(70).violation(), "") << to_text(original) << " as " << to_text(odd);
      }
    }
    *number = original;
  }
  EXPECT_GT(refused, 200);
  EXPECT_GT(played, 200);
}

TEST(Snapshots, ShowTheWorldAndProjectItsLedgersWithoutChangingIt) {
  WorldSim sim({.scenario = "small"});
  Game game = busy_game();
  game.play(10);
  const Hash before = game.hash();
  sim.frame(game.world, 0);
  const Snapshot dawn = sim.snapshot();
  sim.frame(game.world, 0.5);
  const NationView& noon = sim.snapshot().nations[game.data.player];
  EXPECT_EQ(game.hash(), before);
  EXPECT_EQ(dawn.date, day_to_date(game.world.day));
  EXPECT_EQ(dawn.prices, game.world.market.price);
  EXPECT_EQ(dawn.wars.size(), game.world.wars.size());
  EXPECT_EQ(dawn.player.treasury, game.player().treasury);
  EXPECT_GT(dawn.nations[game.data.player].research, game.player().stocks.stocks[stock::research]);
  EXPECT_GT(noon.research, dawn.nations[game.data.player].research);
}

TEST(Simulation, ItsBotMakesAcceptedCommandsOfEveryKindAndSomeRefusedOnes) {
  const WorldSim sim({.scenario = "small"});
  std::array<int, std::variant_size_v<Command>> accepted{};
  int refused = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World world = sim.create(seed);
    Rng rng(seed);
    while (world.day < 18'250) {
      for (const Command& command : sim.bot(world, rng)) {
        ++(sim.apply(world, command) ? refused : accepted[command.index()]);
      }
      Tick tick(world.day + 1);
      sim.tick(world, tick);
    }
    EXPECT_EQ(sim.check(world), std::nullopt);
  }
  EXPECT_THAT(accepted, ::testing::Each(::testing::Gt(0)));
  EXPECT_GT(refused, 0);
}

TEST(Simulation, NamesItsSeries) {
  const WorldSim sim({.scenario = "small"});
  const World world = sim.create(1);
  Series series;
  sim.series(world, series);
  std::map<std::string, double> points;
  for (const Series::Point& point : series.points) points[point.name] = point.value;
  EXPECT_EQ(points.size(), series.points.size());
  EXPECT_EQ(points.at("population"), static_cast<double>(world.books.opening_people));
  EXPECT_EQ(points.at("money"), world.books.opening_money);
  EXPECT_EQ(points.at("price.grain"), 2);
  for (const char* name : {"paid_to_sellers", "spent_by_buyers", "wars"}) {
    EXPECT_EQ(points.at(name), 0);
  }
}

}  // namespace
}  // namespace reprise::world
