#include <reprise/checks/table.hpp>
#include <reprise/run/trace_arguments.hpp>

#include <gmock/gmock.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::testing {
namespace {

using ::testing::ElementsAre;

// What each check makes of a log of 100 ticks.
class Table : public ::testing::Test {
 protected:
  Table() {
    replay.simulation = &simulation;
    replay.last_tick = 100;
    context.save_ticks = choose_save_ticks(replay, {}, false);
  }

  std::vector<std::string_view> skipped() const {
    std::vector<std::string_view> names;
    for (const Check* check : all_checks()) {
      if (!check->why_skipped(context).empty()) names.push_back(check->name());
    }
    return names;
  }

  void give_every_member() {
    simulation.has_frame = simulation.has_save = simulation.has_check = simulation.has_advance =
        true;
    simulation.has_series = true;
    simulation.workers = simulation.rollback_ticks = 2;
    simulation.local_settings = {"viewer=1"};
  }

  Simulation simulation;
  Program program;
  Replay replay;
  VerifyOptions options;
  CheckContext context{program, "a.replay.jsonl", replay, options};
};

TEST_F(Table, HasTheManualsChecksInTheOrderOfAReport) {
  EXPECT_THAT(check_names(),
              ElementsAre("run", "fp-env", "finite", "invariants", "heap-fill", "stack-fill",
                          "heap-layout", "libm", "locale", "language", "listing", "clock", "repeat",
                          "other-game", "observers", "local-settings", "rates", "workers",
                          "autosave", "reload", "resume", "rollback", "catch-up", "golden"));
  for (const Check* check : all_checks()) EXPECT_EQ(find_check(check->name()), check);
  EXPECT_EQ(find_check("gold"), nullptr);
}

TEST_F(Table, ACheckIsSkippedOnlyForWhatTheSimulationOrLogLacks) {
  EXPECT_THAT(skipped(), ElementsAre("invariants", "local-settings", "rates", "workers", "autosave",
                                     "reload", "resume", "rollback", "catch-up"));
  give_every_member();
  EXPECT_THAT(skipped(), ElementsAre());
  replay.last_tick = 0;
  EXPECT_THAT(skipped(),
              ElementsAre("observers", "rates", "autosave", "reload", "resume", "rollback"));
}

// A trial that varied nothing would always pass.
TEST_F(Table, EachTrialBelongsToItsCheckAndVariesSomethingOfItsOwn) {
  give_every_member();
  const auto spelt = [](const TrialSetup& setup) {
    return std::tuple{to_arguments(TraceJob{setup.variation, {.probes = setup.probes}}),
                      to_string(setup.restarts), setup.visit_stride};
  };
  std::set seen{spelt({})};
  for (const Check* check : all_checks()) {
    for (const Trial& trial : check->trials(context)) {
      EXPECT_EQ(trial.check, check);
      EXPECT_TRUE(seen.insert(spelt(trial.setup)).second) << trial.name;
    }
  }
  EXPECT_EQ(seen.size(), 26U);
}

TEST_F(Table, ACheckReliesOnlyOnOneThatIsReportedBeforeIt) {
  std::set<const Check*> earlier;
  for (const Check* check : all_checks()) {
    for (const Check* cause : check->meaning().relies_on) {
      EXPECT_TRUE(earlier.contains(cause)) << check->name();
    }
    earlier.insert(check);
  }
  EXPECT_THAT(catch_up_check().meaning().relies_on, ::testing::Contains(&reload_check()));
}

TEST_F(Table, TheGoldenAdvisesNoBisectForAnEditedLog) {
  Finding changed{.cause = {Cause::Kind::values_changed}};
  Finding edited{.cause = {Cause::Kind::log_edited}};
  golden_check().advise(context, changed);
  golden_check().advise(context, edited);
  using ::testing::HasSubstr;
  EXPECT_THAT(changed.advice, ElementsAre(HasSubstr("bisect"), HasSubstr("bless")));
  EXPECT_THAT(edited.advice, ElementsAre(HasSubstr("bless")));
}

TEST_F(Table, OptionsChooseChecksButNeverLeaveOutThePlainRun) {
  options.only = {&reload_check()};
  options.required = {&libm_check()};
  std::vector<std::string_view> wanted;
  for (const Check* check : all_checks()) {
    if (options.wants(*check)) wanted.push_back(check->name());
  }
  EXPECT_THAT(wanted, ElementsAre("run", "libm", "reload"));
}

}  // namespace
}  // namespace reprise::testing
