#include "game.hpp"

#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/world/simulation.hpp>
#include <reprise/world/society.hpp>
#include <support/support.hpp>

#include <set>

namespace reprise::world {
namespace {

Json scenario_from(std::string_view text) {
  return parse_json_object(text, "mine.json", JsonSyntax::hand_written);
}

std::string islands_text() {
  return read_file(testing::source_path("corpora/world/islands.scenario.json"),
                   limits::data_file_bytes);
}

std::string islands_with(std::string_view from, std::string_view to) {
  std::string text = islands_text();
  return text.replace(text.find(from), from.size(), to);
}

void expect_refused(std::string_view text, std::string_view message) {
  EXPECT_THAT(testing::error_of([&] { read_scenario(scenario_from(text)); }), HasSubstr(message));
}

TEST(Scenarios, StandardHasItsStatedSizeAndLargeIsTenTimesThat) {
  const GameData& standard = built_in_scenario("standard");
  EXPECT_EQ(standard.nations, 67U);
  EXPECT_EQ(standard.provinces, 657U);
  EXPECT_EQ(standard.goods.size(), 30U);
  EXPECT_EQ(standard.recipes.size(), 22U);
  EXPECT_EQ(standard.techs.size(), 60U);
  EXPECT_EQ(standard.events.size(), 26U);
  for (const auto& baskets : standard.needs) {
    EXPECT_EQ(baskets[life].size() + baskets[everyday].size() + baskets[luxury].size(), 8U);
  }
  Game large(built_in_scenario("large"));
  EXPECT_EQ(large.data.nations, 670U);
  EXPECT_EQ(count_pops(large.world), 10 * count_pops(Game(standard).world));
  EXPECT_EQ(large.play_years(1).violation(), "");
}

TEST(Scenarios, TheDefaultsAreStandardSettleAndSharedAndTheConfigOverridesThem) {
  const WorldSim plain;
  EXPECT_EQ(plain.data().provinces, 657U);
  EXPECT_EQ(plain.data().clearing, Clearing::settle);
  EXPECT_EQ(plain.data().streams, Streams::shared);
  const Json file = scenario_from(R"({"clearing": "fcfs", "streams": "per_system"})");
  EXPECT_EQ(WorldSim({file}).data().clearing, Clearing::fcfs);
  EXPECT_EQ(WorldSim({file}).data().streams, Streams::per_system);
  EXPECT_EQ(WorldSim({file, Clearing::settle}).data().clearing, Clearing::settle);
}

TEST(Scenarios, TheSeedMakesTheMap) {
  const GameData& small = built_in_scenario("small");
  EXPECT_EQ(Game(small, 1).hash(), Game(small, 1).hash());
  EXPECT_NE(Game(small, 1).world.provinces.owner, Game(small, 2).world.provinces.owner);
}

TEST(Scenarios, AUsersOwnIsRecognisedAndPlayed) {
  const Json file = scenario_from(islands_text());
  EXPECT_EQ(WorldSim::check_file(file),
            "a world scenario with 4 nations, 20 provinces and 4 goods");
  EXPECT_EQ(WorldSim::check_file(scenario_from(R"({"nodes": []})")), std::nullopt);
  Game game(read_scenario(file));
  EXPECT_EQ(game.play_years(30).violation(), "");
  EXPECT_GT(game.player().satisfaction, 0.5);
}

TEST(Scenarios, ThoseAtTheLimitsStaySound) {
  for (const std::string& text :
       {std::string(R"({"nations": 2, "provinces": 2})"),
        std::string(R"({"nations": 30, "provinces": 30, "techs": [], "events": []})"),
        islands_with(R"("price": 2,)", R"("price": 0.001,)"),
        islands_with(R"({"mats": 150})", R"({"mats": 10000})"),
        islands_with(R"({"bamboo": 250})", R"({"mats": 10000})"),
        islands_with(R"({"bamboo": 250})", R"({"bamboo": 0.001})"),
        islands_with(R"({"rice": 14})", R"({"rice": 1e6})"),
        islands_with(R"("deaths": 0.01)", R"("deaths": 0.2, "treasury_months": 24)")}) {
    for (const Clearing clearing : {Clearing::settle, Clearing::fcfs}) {
      Game game(WorldSim({scenario_from(text), clearing}).data());
      for (int year = 0; year < 20; ++year) ASSERT_EQ(game.play_years(1).violation(), "") << text;
    }
  }
}

TEST(Scenarios, FaultsNameTheFileThePathAndTheFix) {
  expect_refused(R"({"nation": 4})", R"(mine.json:1: nation: unknown key "nation"; did you mean)");
  expect_refused(R"({"base": "smal"})", R"(base: unknown scenario "smal"; did you mean "small"?)");
  expect_refused(R"({"nations": 700})", R"(raise "provinces" or lower "nations")");
  expect_refused(R"({"player": 67})", "player: expected a whole number from 0 to 66");
  expect_refused(R"({"clearing": "setle"})", R"(did you mean "settle"?)");
  expect_refused(R"({"goods": [{"name": "arms", "price": 1, "raw": true}]})",
                 R"(goods: the built-in "recipes" cannot do with these goods)");
  expect_refused(R"({"goods": [{"name": "a", "price": 1}]})", R"(give a good "raw": true)");
  expect_refused(islands_with(R"({"bamboo": 250})", R"({"bambo": 250})"),
                 R"(mine.json:15: recipes[0].from.bambo: unknown good "bambo"; did you mean)");
  expect_refused(islands_with(R"("name": "mats")", R"("name": "rice")"), "used twice; rename one");
  expect_refused(islands_with(R"("after": "Terraces")", R"("after": "Sluices")"),
                 "techs[1].after: unknown earlier tech");
  expect_refused(islands_with(R"("above": 1830)", R"("above": 2, "below": 1)"), "can never hold");
  EXPECT_THAT(testing::error_of([] { WorldSim({"huge"}); }), HasSubstr("unknown scenario"));
}

TEST(Scenarios, ThosePastALimitAreRefused) {
  expect_refused(R"({"provinces": 1e9})", "provinces: expected a whole number from 2 to 20000");
  expect_refused(R"({"nations": 2001})", "nations: expected a whole number from 2 to 2000");
  std::string techs = R"({"techs": [0)";
  for (int i = 0; i < 250; ++i) techs += ",0";
  expect_refused(techs + "]}", "techs: expected 0 to 250 entries, found 251");
  expect_refused(islands_with(R"("price": 2,)", R"("price": 0,)"),
                 "goods[0].price: expected a number from 0.001 to 1000000");
  expect_refused(islands_with(R"({"mats": 150})", R"({"mats": 10001})"), "use a smaller batch");
  expect_refused(islands_with("Endure it", std::string(65, 'x')), "a name of 1 to 64 bytes");
}

// `reprise verify` replays these logs. This test keeps them from losing what they are there for.
TEST(Corpora, UseEveryCommandAndModeASaveAndACentury) {
  std::set<std::string> commands;
  std::string headers;
  for (const auto& entry :
       std::filesystem::directory_iterator(testing::source_path("corpora/world"))) {
    if (entry.path().extension() != ".jsonl") continue;
    parse_json_lines(read_file(entry.path(), limits::stored_file_bytes), "log", [&](Json&& line) {
      if (const Json* input = line.find("input")) {
        commands.insert(JsonView(*input).object()[0].key);
      } else {
        headers += to_text(line);
      }
    });
  }
  EXPECT_EQ(commands.size(), std::variant_size_v<Command>);
  for (const char* text : {R"("config":{"scenario":"small"})", R"("clearing":"fcfs")",
                           R"("streams":"per_system")", R"("save":)", R"("ticks":36500)"}) {
    EXPECT_THAT(headers, HasSubstr(text));
  }
}

}  // namespace
}  // namespace reprise::world
