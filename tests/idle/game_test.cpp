// The idle game's rules, through its C++ interface.
#include <reprise/base/limits.hpp>
#include <reprise/idle/simulation.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/to_json.hpp>
#include <support/support.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <limits>
#include <set>

namespace reprise::idle {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;

TEST(IdleSave, FollowsItsNodesAndItemsIntoAnotherOrder) {
  const auto game_with = [](const std::string& nodes, const std::vector<std::string>& items) {
    std::string shop;
    for (const std::string& item : items) {
      shop += R"({"currency":"coin","base":1,"growth":2,"node":")" + item + "\"},";
    }
    return IdleSim({parse_json(
        R"({"edges":[],"stocks":{"coin":100},"nodes":)" + nodes + ",\"shop\":[" + shop + "]}",
        "spec", JsonSyntax::hand_written)});
  };
  IdleSim first = game_with(R"(["coin","net","boat"])", {"net", "boat"});
  IdleState played = first.create(1);
  ASSERT_FALSE(first.apply(played, Buy{"net"}));

  auto loaded = from_json<IdleState>(to_json(played));
  const IdleSim later = game_with(R"(["quay","net","coin"])", {"quay", "net"});
  later.heal(loaded);
  EXPECT_FALSE(later.check(loaded));
  EXPECT_EQ(loaded.ledger.stocks, (economy::Stocks{0, 1, 99}));
  EXPECT_THAT(loaded.bought, ::testing::ElementsAre(0, 1));
  EXPECT_THAT(testing::error_of([&] { game_with(R"(["coin"])", {}).heal(loaded); }),
              HasSubstr("1 of \"net\""));
}

/// The default game, from a dawn.
struct Town {
  explicit Town(std::int64_t second_of_day = 0) {
    state.clock_ms = 1'440'000'000'000 + second_of_day * 1000;
    state.ledger.at_ms = economy::EpochMillis(static_cast<double>(state.clock_ms));
  }

  double& operator[](std::string_view node) {
    return state.ledger.stocks[sim.game().economy.node(node)];
  }
  Refusal apply(const IdleInput& input) { return sim.apply(state, input); }
  void play(int seconds) {
    Tick tick(1);
    for (int i = 0; i < seconds; ++i) {
      sim.tick(state, tick);
      ASSERT_EQ(sim.check(state), std::nullopt);
    }
  }
  double gain_in_a_second(std::string_view node) {
    const double before = (*this)[node];
    play(1);
    return (*this)[node] - before;
  }

  IdleSim sim;
  IdleState state = sim.create(0);
};

TEST(IdleGame, BuysOneTenOrMax) {
  Town town;
  EXPECT_EQ(town.sim.game().economy.nodes().size(), 14U);
  EXPECT_EQ(town.apply(Buy{"net", Amount::one}), std::nullopt);
  EXPECT_EQ(town["coin"], 15);
  town["coin"] = 100;
  const Hash before = hash_of(town.state);
  EXPECT_THAT(town.apply(Buy{"net", Amount::ten}), Optional(HasSubstr("and there is 100")));
  EXPECT_THAT(town.apply(Buy{"nett"}), Optional(HasSubstr(R"(did you mean "net")")));
  EXPECT_THAT(town.apply(Buy{"boat", Amount::max}), Optional(HasSubstr("costs 400")));
  EXPECT_EQ(hash_of(town.state), before);
  EXPECT_EQ(town.apply(Buy{"net", Amount::max}), std::nullopt);
  EXPECT_EQ(town["net"], 7);
  town["coin"] = 1000;
  EXPECT_EQ(town.apply(Buy{"net", Amount::ten}), std::nullopt);
  EXPECT_EQ(town["net"], 17);
}

TEST(IdleGame, HasMilestonesAndDayAndNight) {
  Town town(898);
  town["net"] = 9;
  EXPECT_EQ(town.gain_in_a_second("fish"), 9 * 0.25);
  town["net"] = 10;
  EXPECT_EQ(town.gain_in_a_second("fish"), 10 * 0.25 * 2);
  EXPECT_EQ(town["oil"], 90);
  EXPECT_EQ(town.gain_in_a_second("fish"), 0);
  EXPECT_NEAR(town["oil"], 90 - 3 * 0.073, 1e-12);
}

TEST(IdleGame, HasAPowerWallAndASharedQueue) {
  Town town;
  town["kiln"] = 3;
  EXPECT_NEAR(town.gain_in_a_second("coin"), 0.2 + 3 * 4.5, 1e-9);
  town["kiln"] = 6;
  EXPECT_NEAR(town.gain_in_a_second("coin"), 0.2 + 6 * 4.5 / 3, 1e-9);
  town["kiln"] = 8;
  EXPECT_NEAR(town.gain_in_a_second("coin"), 0.2, 1e-9);
  town["trader"] = 300;
  EXPECT_NEAR(town.gain_in_a_second("coin"), 0.2 + 3 * 11, 1e-9);
}

TEST(IdleGame, PrestigeKeepsOnlyStarsAndNeverReusesAnId) {
  Town town;
  town["renown"] = 999;
  EXPECT_THAT(town.apply(Prestige{}), Optional(HasSubstr(R"(needs 1000 of "renown")")));
  town["renown"] = 16'500;
  ASSERT_EQ(town.apply(Buy{"net"}), std::nullopt);
  ASSERT_EQ(town.apply(Prestige{}), std::nullopt);
  EXPECT_EQ(town["star"], 4);
  EXPECT_EQ(town["net"] + town["renown"], 0);
  EXPECT_THAT(town.state.bought, ::testing::Each(0U));
  EXPECT_EQ(town.state.lamps.front().id, EntityId{3});
  town["kiln"] = 1;
  EXPECT_NEAR(town.gain_in_a_second("coin"), 0.2 + 4.5 * 2, 1e-9);
}

TEST(IdleGame, LampsGoOutOneByOneAtTheSolvedInstantLiveAndAway) {
  Town live;
  Town away;
  const double dawn_ms = live.state.ledger.at_ms.since_1970();
  live.play(1440);
  ASSERT_EQ(away.apply(Away{1440}), std::nullopt);
  const double third = 900 + 90 / (3 * 0.073);
  const double second = third + 2 / (2 * 0.073);
  const std::array want{second + 2 / 0.073, second, third};
  for (Town* town : {&live, &away}) {
    for (std::size_t i = 0; i < want.size(); ++i) {
      EXPECT_NEAR(town->state.lamps[i].out_since.value().since_1970() - dawn_ms, want[i] * 1000,
                  1e-3);
    }
    EXPECT_EQ((*town)["lamp"], 0);
    EXPECT_EQ((*town)["oil"], 2);
  }
  EXPECT_EQ(live.apply(Relight{EntityId{1}}), std::nullopt);
  EXPECT_EQ(live["lamp"], 1);
  EXPECT_THAT(live.apply(Relight{EntityId{1}}), Optional(HasSubstr("is lit")));
  EXPECT_THAT(live.apply(Relight{EntityId{2}}), Optional(HasSubstr(R"(costs 2 of "oil")")));
  EXPECT_THAT(live.apply(Relight{EntityId{9}}), Optional(HasSubstr("no lamp 9")));
  // An empty tank by day puts nothing out.
  live.play(900);
  EXPECT_EQ(live["lamp"], 1);
  live.play(1);
  EXPECT_EQ(live["lamp"], 0);
}

TEST(IdleGame, AnOutagePastTheSoftcapIsToldInRealTime) {
  Town town;
  const double dawn_ms = town.state.ledger.at_ms.since_1970();
  town["oil"] = 2000;
  ASSERT_EQ(town.apply(Away{86'400}), std::nullopt);
  const double out_seconds = (town.state.lamps[2].out_since.value().since_1970() - dawn_ms) / 1000;
  double dark_credit = 0;
  for (double dusk = 900; dusk < out_seconds; dusk += 1440) {
    dark_credit += economy::offline_credit(std::min(dusk + 540, out_seconds), {}) -
                   economy::offline_credit(dusk, {});
  }
  EXPECT_GT(out_seconds, 40'000);
  EXPECT_NEAR(dark_credit * 3 * 0.073, 2000, 1e-6);
}

TEST(IdleGame, AFrameShowsThePartSecondAndNeverADebt) {
  Town town(900);
  town["oil"] = 0.01;
  const Hash before = hash_of(town.state);
  town.sim.frame(town.state, 0.5);
  EXPECT_NEAR(town.sim.shown()[town.sim.game().economy.node("coin")], 25 + (0.2 + 2.7) / 2, 1e-12);
  EXPECT_EQ(town.sim.shown()[town.sim.game().lamps->fuel], 0);
  EXPECT_EQ(hash_of(town.state), before);
}

TEST(IdleGame, RefusesInputsPastALimit) {
  Town town;
  for (const double seconds : {std::nan(""), HUGE_VAL, 1e300, -1e13}) {
    EXPECT_THAT(town.apply(ShiftClock{seconds}), Optional(HasSubstr("the clock must stay")));
  }
  EXPECT_THAT(town.apply(Away{-1}), Optional(HasSubstr("cannot be negative")));
  town["coin"] = 1e300;
  ASSERT_EQ(town.apply(Buy{"lamp", Amount::max}), std::nullopt);
  EXPECT_EQ(town.state.lamps.size(), limits::idle_entities);
  EXPECT_THAT(town.apply(Buy{"lamp"}), Optional(HasSubstr("room for 0 more")));
  ASSERT_EQ(town.apply(Away{8e12}), std::nullopt);
  EXPECT_EQ(town["lamp"], 0);
}

TEST(IdleGame, CheckNamesWhatAHostileSaveBroke) {
  const auto broken_by = [](void (*edit)(IdleState&)) {
    Town town;
    edit(town.state);
    return town.sim.check(town.state).value_or("nothing");
  };
  EXPECT_THAT(broken_by([](IdleState& s) { s = {}; }), HasSubstr("ledger.stocks: there are 0"));
  EXPECT_THAT(broken_by([](IdleState& s) { *s.ledger.stocks.data() = -1; }), HasSubstr("coin"));
  EXPECT_THAT(broken_by([](IdleState& s) { s.clock_ms = INT64_MIN; }), HasSubstr("clock_ms"));
  EXPECT_THAT(broken_by([](IdleState& s) { ++s.clock_ms; }), HasSubstr("ledger.at_ms"));
  EXPECT_THAT(broken_by([](IdleState& s) { s.bought.clear(); }), HasSubstr("bought"));
  EXPECT_THAT(broken_by([](IdleState& s) { s.bought[1] = UINT64_MAX; }), HasSubstr("bought[1]"));
  EXPECT_THAT(broken_by([](IdleState& s) { s.ids = {}; }), HasSubstr("not below the counter"));
  EXPECT_THAT(broken_by([](IdleState& s) { s.lamps[1].id = {}; }), HasSubstr("lamps[1].id"));
  EXPECT_THAT(broken_by([](IdleState& s) { s.lamps.pop_back(); }), HasSubstr("2 are lit"));
}

TEST(IdleGame, TheBotUsesEveryInputAndAnyAmountsKeepTheInvariants) {
  constexpr std::array awkward{0.0, 5e-324, 1e-300, 1e-9, 1e17, 1e154, 1e300, DBL_MAX};
  std::set<std::size_t> accepted;
  Rng rng(1);
  for (int game = 0; game < 100; ++game) {
    Town town(rng.below(1440));
    for (double& stock : town.state.ledger.stocks) {
      if (rng.chance(0.3) && &stock != &town["lamp"]) stock = awkward[rng.below(awkward.size())];
    }
    for (int second = 0; second < 400; ++second) {
      const std::optional<IdleInput> input = town.sim.bot(town.state, rng);
      if (input && !town.apply(*input)) accepted.insert(input->index());
      town.sim.frame(town.state, 0.25);
      ASSERT_NO_FATAL_FAILURE(town.play(1)) << "game " << game;
    }
  }
  EXPECT_EQ(accepted.size(), std::variant_size_v<IdleInput>);
}

TEST(IdleSpec, IsRefusedWithItsPlaceAndCause) {
  const auto fault = [](const std::string& rest) {
    const std::string text = R"({"nodes": ["lamp", "oil"], )" + rest + "}";
    return testing::error_of([&] { IdleSim({parse_json_object(text, "game.json")}); });
  };
  const std::string drain = R"("edges": [{"from": "lamp", "to": "oil", "per": -1}])";
  const std::string lamps = drain + R"(, "lamps": {"node": "lamp", "fuel": "oil"}, )";
  EXPECT_THAT(fault(drain), HasSubstr(R"(game.json:1: edges[0].per: this could take "oil" below)"));
  EXPECT_THAT(fault(lamps + R"("shopp": [])"), HasSubstr(R"(did you mean "shop")"));
  EXPECT_THAT(fault(lamps + R"("gates": ["dark"])"), HasSubstr(R"(gates[0]: "dark" has no rule)"));
  EXPECT_THAT(fault(lamps + R"("gates": ["g"], "gate_rules": {"g": {"kind": "night"}})"),
              HasSubstr("needs a day"));
  EXPECT_THAT(fault(lamps + R"("gates": ["g"], "gate_rules": {"g": {"kind": "share", )"
                            R"("supply": {"oil": 1}, "demand": {}}})"),
              HasSubstr(R"(gate "g" reads "oil", which the graph produces)"));
  EXPECT_THAT(fault(lamps + R"("stocks": {"lamp": 1001})"), HasSubstr("whole number up to 1000"));
  EXPECT_THAT(fault(lamps + R"("stocks": {"lamp": -1})"), HasSubstr("stocks.lamp"));
  EXPECT_THAT(
      fault(lamps + R"("shop": [{"node": "oil", "currency": "lamp", "base": 1, "growth": 2}])"),
      HasSubstr("shop[0].currency"));
  const std::string offline = R"("offline": {"uncapped_seconds": 1, "flat_after_seconds": 1e9, )";
  EXPECT_THAT(fault(lamps + offline + R"("exponent": 2})"), HasSubstr("offline: exponent must be"));
  EXPECT_THAT(fault(lamps + offline +
                    R"("exponent": 1}, "day": {"length_seconds": 60, "light_seconds": 9})"),
              HasSubstr("the limit for one absence is 50000 days"));
}

}  // namespace
}  // namespace reprise::idle
