#include "game.hpp"

#include <reprise/world/balance.hpp>
#include <reprise/world/systems/systems.hpp>
#include <reprise/world/trade.hpp>
#include <support/allocations.hpp>
#include <support/support.hpp>

#include <algorithm>
#include <map>

namespace reprise::world {
namespace {

using Systems = std::vector<System>;

Systems all_systems() { return {system_table().begin(), system_table().end()}; }

Systems::iterator system_named(Systems& systems, std::string_view name) {
  return std::find_if(systems.begin(), systems.end(),
                      [&](const System& system) { return system.name == name; });
}

Systems moved_before(std::string_view name, std::string_view other) {
  Systems systems = all_systems();
  const System moved = *system_named(systems, name);
  systems.erase(system_named(systems, name));
  systems.insert(system_named(systems, other), moved);
  return systems;
}

/// Expects the order to be refused for the reason, and gives it anyway.
Schedule wrong_order(std::string_view name, std::string_view before, const char* reason) {
  const Systems systems = moved_before(name, before);
  EXPECT_THAT(testing::error_of([&] { Schedule{systems}; }), HasSubstr(reason));
  return Schedule::unchecked(systems);
}

/// Notes how often each system runs, and what it draws.
struct Watcher final : SystemObserver, DrawSink {
  void enter_system(std::string_view name) override { ++runs[current = name]; }
  void leave_system() override {}
  void on_draw(const Draw& draw) override { draws[current].push_back(draw.value); }

  void watch(Game& game, int days, const Schedule& schedule = Schedule::built_in()) {
    const WatchDraws watching(this);
    for (int day = 0; day < days; ++day) {
      Tick tick(game.world.day + 1, this);
      advance_day(game.world, game.data, tick, schedule);
    }
  }

  std::string_view current;
  std::map<std::string_view, int> runs;
  std::map<std::string_view, std::vector<std::uint64_t>> draws;
};

double total_of(const World& world, double Flows::* flow) {
  double total = 0;
  for (const Flows& flows : world.market.week) total += flows.*flow;
  return total;
}

TEST(Calendar, AgreesWithCountingTheDays) {
  constexpr std::array<std::uint32_t, 12> lengths{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  std::uint64_t day = 0;
  for (std::uint64_t year = 1830; year < 1835; ++year) {
    for (std::uint32_t month = 1; month <= 12; ++month) {
      for (std::uint32_t date = 1; date <= lengths[month - 1]; ++date) {
        ASSERT_EQ(day_to_date(day++), (Date{year, month, date}));
      }
    }
  }
  EXPECT_EQ(to_string(day_to_date(412)), "17 Feb 1831");
  EXPECT_EQ(to_string(day_to_date(365'000'000'000'364)), "31 Dec 1000000001830");
}

TEST(DayLoop, RunsEachSystemAtItsCadence) {
  Game game;
  Watcher watcher;
  watcher.watch(game, 365);
  constexpr std::array by_cadence{365, 52, 12, 1};
  for (const System& system : system_table()) {
    EXPECT_EQ(watcher.runs[system.name], by_cadence[index_of(system.cadence)]) << system.name;
  }
}

TEST(DayLoop, EverySystemChangesTheStateWithinTenYears) {
  // The generator is left out, so that merely drawing does not count as work.
  const auto outcome = [](const Systems& systems) {
    GameData data = built_in_scenario("small");
    data.streams = Streams::per_system;
    Game game(data);
    game.play_years(10, Schedule(systems)).world.streams.clear();
    return game.hash();
  };
  const Hash whole = outcome(all_systems());
  for (const System& system : system_table()) {
    if (system.name == "market_guard") continue;  // See the next test.
    Systems rest = all_systems();
    rest.erase(system_named(rest, system.name));
    EXPECT_NE(outcome(rest), whole) << system.name;
  }
}

TEST(DayLoop, TheMarketGuardMendsPricesAndStockpiles) {
  Game game;
  game.world.market.price[GoodId{0}] *= 20;
  game.player().stockpiles[0].held = 1e9;
  Systems rest = all_systems();
  rest.erase(system_named(rest, "market_guard"));
  Game unguarded = game;
  unguarded.play(1, Schedule(rest));
  EXPECT_EQ(relative_price(unguarded.world, game.data, GoodId{0}), 20);
  EXPECT_EQ(unguarded.player().stockpiles[0].held, 1e9);

  game.play(1);
  EXPECT_EQ(relative_price(game.world, game.data, GoodId{0}), balance::market::price_range);
  EXPECT_EQ(game.player().stockpiles[0].held,
            reserve_capacity(game.world, game.data, game.data.player, game.data.army_good));
}

TEST(Order, AnOrderThatBreaksNoConstraintIsAccepted) {
  EXPECT_NO_THROW(Schedule{moved_before("diplomacy", "research")});
  Systems twice = all_systems();
  twice.push_back(twice.back());
  EXPECT_THAT(testing::error_of([&] { Schedule{twice}; }), HasSubstr("two systems are named"));
}

TEST(Order, SettlingBeforeTheBuyersOpensTheMoneyFountain) {
  Game game;
  game.play_years(5, wrong_order("settlement", "purchases", "makes money from nothing"));
  EXPECT_GT(game.paid_over_spent(), 1.02);
  EXPECT_THAT(game.violation(), HasSubstr("but buyers spent only"));
}

TEST(Order, SettlingBeforeNationsBuyLeavesProducersUnpaid) {
  Game game;
  game.play_years(5, wrong_order("settlement", "stockpile_orders", "missing from producers' pay"));
  EXPECT_LT(game.paid_over_spent(), 0.999);
  EXPECT_THAT(game.violation(), HasSubstr("in money, but the books give"));
}

TEST(Order, ClearingTheWeekLateWipesItsSupply) {
  Game late;
  late.play(70, wrong_order("production", "begin_market_week", "would wipe this week's"));
  EXPECT_EQ(total_of(late.world, &Flows::bought), 0);
  EXPECT_GT(total_of(Game().play(70).world, &Flows::bought), 0);
}

TEST(Order, BuyersBeforeProductionGetNothing) {
  Game early;
  early.play_years(1, wrong_order("purchases", "production", "nothing on offer"));
  EXPECT_LT(early.player().satisfaction, 0.05);
  EXPECT_GT(Game().play_years(1).player().satisfaction, 0.5);
}

TEST(Order, StockpilesBeforePopsGiveTheirGoodsAway) {
  const auto sell_into_famine = [](const Schedule& schedule) {
    Game game;
    const GoodId grain = game.data.needs[peasants][life][0].good;
    std::replace(game.world.provinces.good.begin(), game.world.provinces.good.end(), grain,
                 game.data.raw_goods.back());
    game.player().stockpiles.push_back({.good = grain, .on_sale = 100'000});
    return game.play(7, schedule).violation();
  };
  EXPECT_EQ(sell_into_famine(Schedule::built_in()), "");
  EXPECT_THAT(sell_into_famine(wrong_order("stockpile_orders", "purchases", "beyond the week's")),
              HasSubstr("but the books give"));
}

TEST(Order, PricesThatMoveBeforeTheBuyersSeeOnlyAGlut) {
  Game early;
  early.play_years(1, wrong_order("prices", "purchases", "the whole week's flows"));
  EXPECT_LT(price_index(early.world, early.data), 0.4);
  Game right;
  EXPECT_GT(price_index(right.play_years(1).world, right.data), 0.7);
}

TEST(Order, PoliticsBeforeTheBudgetActsOnAnUnsettledTreasury) {
  // In debt until the month's taxes are banked, and police go home when they cannot be paid.
  const auto months_of_suppression_left = [](const Schedule& schedule) {
    Game game;
    game.play(30);
    game.player().treasury = -1;
    game.player().budget.taxes_due = 1e6;
    game.player().suppression_months = 6;
    return game.play(1, schedule).player().suppression_months;
  };
  EXPECT_EQ(months_of_suppression_left(Schedule::built_in()), 5);
  EXPECT_EQ(months_of_suppression_left(wrong_order("budget", "research", "a settled treasury")), 0);
}

TEST(Order, PoliticsBeforeCultureMissesTheMinoritiesAnger) {
  const auto unseen_unrest = [](const Schedule& schedule) {
    Game game;
    game.play(31, schedule);
    const double seen = game.player().unrest;
    measure_unrest(game.world);
    return game.player().unrest - seen;
  };
  EXPECT_EQ(unseen_unrest(Schedule::built_in()), 0);
  EXPECT_GT(unseen_unrest(wrong_order("politics", "culture", "militancy that culture adds")), 1e-4);
}

TEST(Order, UnrestIsMeasuredAfterSuppression) {
  Game game;
  game.player().suppression_months = 1;
  Game swapped = game;
  measure_unrest(swapped.world);
  const double unsuppressed = swapped.player().unrest;
  apply_suppression(swapped.world);
  EXPECT_EQ(swapped.player().unrest, unsuppressed);

  Game lenient;
  const double with = game.play(31).player().unrest;
  const double without = lenient.play(31).player().unrest;
  EXPECT_NEAR(with / without, balance::politics::suppressed_militancy, 1e-6);
}

TEST(Order, AnAiThatIsNotLastLeavesTheMonthsEventsUnanswered) {
  const auto unanswered = [](const Schedule& schedule) {
    Game game;
    int count = 0;
    for (int year = 0; year < 20; ++year) {
      game.play_years(1, schedule).player().event.reset();
      for (const Nation& nation : game.world.nations) count += nation.event ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(unanswered(Schedule::built_in()), 0);
  EXPECT_GT(unanswered(wrong_order("ai", "events", "a finished world")), 0);
}

TEST(Clearing, OnlyFcfsPaysProducersMoreThanBuyersSpent) {
  Game settle(built_in_scenario("standard"));
  for (int week = 0; week < 5 * 52; ++week) {
    ASSERT_LE(settle.play(7).paid_over_spent(), 1 + 1e-12) << "week " << week;
  }
  EXPECT_GT(settle.paid_over_spent(), 1 - 1e-12);

  GameData data = built_in_scenario("standard");
  data.clearing = Clearing::fcfs;
  Game fcfs(data);
  EXPECT_GT(fcfs.play_years(5).paid_over_spent(), 1.02);
  EXPECT_EQ(fcfs.violation(), "");

  const Hash before = fcfs.hash();
  Rng unused;
  run_settlement(fcfs.world, fcfs.data, unused);
  EXPECT_EQ(fcfs.hash(), before);
}

template <auto Run>
Schedule with_extra_draw(std::string_view name) {
  Systems systems = all_systems();
  system_named(systems, name)->run = [](World& world, const GameData& data, Rng& rng) {
    Run(world, data, rng);
    if (world.day == 31) rng.next();
  };
  return Schedule(systems);
}

TEST(Streams, AnExtraDrawInEventsShiftsALaterWarUnderTheSharedStream) {
  const auto days_on_which_wars_begin = [](const Schedule& schedule) {
    Game game;
    std::vector<std::uint64_t> days;
    while (game.world.day < 3650) {
      days.resize(game.play(1, schedule).world.tally.wars_begun, game.world.day);
    }
    return days;
  };
  const auto plain = days_on_which_wars_begin(Schedule::built_in());
  ASSERT_FALSE(plain.empty());
  EXPECT_NE(days_on_which_wars_begin(with_extra_draw<run_events>("events")), plain);
}

TEST(Streams, OwnStreamsKeepAnExtraDrawFromEveryOtherSystem) {
  for (const Streams streams : {Streams::shared, Streams::per_system}) {
    GameData data = built_in_scenario("small");
    data.streams = streams;
    Game plain_game(data);
    Game changed_game(data);
    Watcher plain;
    Watcher changed;
    plain.watch(plain_game, 1000);
    changed.watch(changed_game, 1000, with_extra_draw<run_events>("events"));
    // Other events may make a system draw more or fewer, but never other values.
    for (auto& [system, draws] : plain.draws) {
      if (system == "events") continue;
      const std::size_t common = std::min(draws.size(), changed.draws[system].size());
      const bool is_same =
          std::equal(draws.data(), draws.data() + common, changed.draws[system].data());
      if (common > 0) {
        EXPECT_EQ(is_same, streams == Streams::per_system) << system;
      }
    }
  }
}

TEST(Streams, AnUnusedDrawInAStreamOfItsOwnChangesNothingElse) {
  GameData data = built_in_scenario("small");
  data.streams = Streams::per_system;
  Game plain(data);
  Game changed(data);
  plain.play_years(10);
  changed.play_years(10, with_extra_draw<run_culture>("culture"));
  EXPECT_NE(changed.hash(), plain.hash());
  changed.world.streams["culture"] = plain.world.streams["culture"];
  EXPECT_EQ(changed.hash(), plain.hash());
}

TEST(DayLoop, AllocatesNothingOnceItIsUnderWay) {
  Game game(built_in_scenario("standard"));
  game.play_years(1);
  const std::size_t before = testing::allocation_count();
  ASSERT_GT(before, 0U) << "the counter is not linked";
  game.play_years(20);
  EXPECT_EQ(testing::allocation_count(), before);
}

}  // namespace
}  // namespace reprise::world
