// The faults that checkpoints and a plain reload do not show. Each test runs the real command line,
// and asserts which check fails and where the report points.
#include "checks/fort.hpp"

namespace reprise::testing {
namespace {

class HiddenFault : public Fort {
 protected:
  void expect_place(const Finding& finding, std::uint64_t tick, std::string_view system,
                    const std::string& field) const {
    EXPECT_EQ(finding.tick, tick) << report;
    EXPECT_TRUE(finding.is_exact()) << report;
    EXPECT_EQ(finding.system.text, system) << report;
    if (!field.empty()) {
      EXPECT_THAT(finding.paths, ::testing::Contains(field)) << report;
    }
  }

  // The ticks and the frames that all the processes of a verify ran.
  std::pair<double, double> work_of_verify() const {
    scratch.expect(0, "env COUNTS=$PWD/counts " FORT " verify a.replay.jsonl");
    const auto sum = [&](const std::string& column) {
      return std::stod(
          scratch.expect(0, "awk '{ sum += $" + column + " } END { print sum }' counts"));
    };
    return {sum("1"), sum("2")};
  }
};

TEST_F(HiddenFault, TheCleanTwinPassesAHundredTimesAndRunsEveryCheckThatItHasAMemberFor) {
  scratch.expect(0, "for i in $(seq 100); do " FORT " verify . >/dev/null || exit 1; done");
  scratch.expect(0, FORT
                 " verify . --require rollback --require resume --require autosave --require "
                 "local-settings --require other-game --require observers --require catch-up");
  scratch.expect(0, FORT " verify . --thorough");
}

TEST_F(HiddenFault, EveryCheckTogetherCostsUnderSixReplaysAndBoundsItsFrames) {
  constexpr double ticks = 20'000;
  record("", "--ticks 20000");
  const auto [ticks_run, frames_run] = work_of_verify();
  EXPECT_GE(ticks_run, 5 * ticks);  // The plain run and four step rates.
  EXPECT_LE(ticks_run, 5.5 * ticks);
  EXPECT_GE(frames_run, (1 + 1 / 7.0 + 0.45) * ticks);
  EXPECT_LE(frames_run, 2.25 * ticks);
}

TEST_F(HiddenFault, TheSummarySaysWhereTheTimeWent) {
  EXPECT_THAT(scratch.expect(0, FORT " verify ."),
              ::testing::ContainsRegex("Time: [0-9.]+ s of replays: .*ticks [0-9]+%"));
}

TEST_F(HiddenFault, AChangeThatHealsBeforeTheNextCheckpointFailsTheGolden) {
  for (const char* faults : {"other-news", "other-news,new-field"}) {
    const Finding finding =
        failures_of(with(faults) + " verify a.replay.jsonl").at(0).finding.value();
    EXPECT_EQ(finding.cause.text.find("values changed"), 0U) << report;
    EXPECT_THAT(finding.paths, ElementsAre("news[]")) << report;
  }
  failures_of(with("other-news") + " verify a.replay.jsonl");
  EXPECT_THAT(report, HasSubstr("ticks 497 to 504"));
  failures_of(with("new-field") + " verify a.replay.jsonl");
  EXPECT_THAT(report, HasSubstr("layout only"));
}

TEST_F(HiddenFault, DiffNamesTheFirstTickThoughALaterDifferenceIsTheOneThatLasts) {
  const std::string b = " '" + with("other-news,late-change") + "'";
  expect_place(*failures_of(with("") + " diff a.replay.jsonl" + b).at(0).finding, fault_tick,
               "news", "news[]");
  scratch.expect(0, FORT " trace a.replay.jsonl -o a.trace && " + with("other-news") +
                        " trace a.replay.jsonl -o b.trace");
  EXPECT_THAT(scratch.expect(1, FORT " diff a.trace b.trace"), HasSubstr("ticks 497 to 504"));
}

TEST_F(HiddenFault, ALargeStateIsSampledUnevenlyAndTheReportSaysSo) {
  // 160 kB for 256,000 ticks is just over the bound. Its checkpoints all fall on even ticks.
  scratch.write("a.replay.jsonl",
                R"({"reprise":1,"sim":"fort","seed":7,"ticks":256032,"config":{"ballast":20000}})"
                "\n");
  EXPECT_THAT(scratch.expect(0, FORT " bless a.replay.jsonl --check golden >/dev/null && " FORT
                                     " verify . --check golden"),
              ::testing::ContainsRegex("only 128[0-9]{3} of its ticks were hashed"));
  scratch.expect(1, with("every-other") + " verify . --check golden");
}

TEST_F(HiddenFault, NoiseANanOrABrokenInvariantLastsOneTick) {
  expect_place(expect_only("brief-noise", "repeat"), fault_tick, "news", "flash");
  expect_place(expect_only("brief-nan", "finite"), fault_tick, "news", "flash");
  const Finding finding =
      *failures_of(with("brief-violation") + " verify . --skip golden").at(0).finding;
  expect_place(finding, fault_tick, "news", "");
  EXPECT_THAT(report, HasSubstr("[invariants]\n  the flash is negative"));
}

TEST_F(HiddenFault, AGlobalIsNotSavedAndSurvivesAReloadInOneProcess) {
  expect_place(expect_only("global", "resume"), fault_tick, "march", "medals");
}

TEST_F(HiddenFault, AnUnsavedFieldMattersForOneTickInFourThousand) {
  record("", "--ticks 4000");
  expect_place(expect_only("unsaved-stun", "reload"), fault_tick + 1, "march", "marches");
}

TEST_F(HiddenFault, SavingChangesTheGameThatPlaysOn) {
  const Finding finding = expect_only("save-drains", "autosave");
  expect_place(finding, finding.tick, "(autosave)", "queued");
}

TEST_F(HiddenFault, ACacheIsStaleAfterWrongInputsAreRolledBack) {
  scratch.write("a.replay.jsonl",
                "{\"reprise\":1,\"sim\":\"duel\",\"seed\":7,\"ticks\":400}\n"
                "{\"tick\":400,\"input\":{\"stones\":3}}\n");
  scratch.expect(0, FORT " verify a.replay.jsonl --skip golden --require rollback");
  const Finding finding = expect_only("stale-cache", "rollback");
  expect_place(finding, finding.tick, "(tick)", "damage");
}

TEST_F(HiddenFault, TheFirstGamesSeedLeaksIntoTheNext) {
  expect_place(expect_only("first-seed", "other-game"), 0, "(create)", "banner");
}

TEST_F(HiddenFault, TheFirstGamesConfigLeaksFromAnotherLogOrFromTheDefaults) {
  scratch.expect(0, with("first-map") + " verify a.replay.jsonl");
  scratch.expect(0, FORT " record fort --ticks 5 --set map=3 -o b.replay.jsonl");
  EXPECT_THAT(expect_only("first-map", "other-game").b, HasSubstr("b.replay.jsonl"));
  scratch.expect(0, "mv b.replay.jsonl a.replay.jsonl");
  EXPECT_THAT(expect_only("first-map", "other-game").b, HasSubstr("default config"));
}

TEST_F(HiddenFault, ANeighbourThatIsDamagedDoesNotFailTheLog) {
  scratch.write("b.replay.jsonl",
                R"({"reprise":1,"sim":"fort","seed":1,"ticks":5,"config":{"no":1}})"
                "\n");
  scratch.write("c.replay.jsonl", "rubbish");
  scratch.expect(0, FORT " verify a.replay.jsonl");
  expect_only("first-seed", "other-game");
}

TEST_F(HiddenFault, TheStateDependsOnTheLocalPlayer) {
  const Finding finding = expect_only("viewer", "local-settings");
  expect_place(finding, input_from(0), "(inputs)", "medals");
  EXPECT_EQ(finding.b, "with viewer=2");
}

#ifdef __GLIBC__
TEST_F(HiddenFault, ASaveIsWrittenUnderOneLocaleAndReadUnderAnother) {
  const Finding finding = expect_only("comma", "resume");
  expect_place(finding, finding.tick, "siege", "score");
  EXPECT_THAT(finding.b, HasSubstr("decimal comma"));
  EXPECT_THAT(scratch.expect(0, with("comma") + " shrink a.replay.jsonl"),
              HasSubstr("still fails: resume"));
}
#endif

TEST_F(HiddenFault, AVariableOnTheStackIsReadBeforeItIsSet) {
  expect_place(expect_only("stack", "stack-fill"), fault_tick, "march", "medals");
  expect_place(expect_only("input-stack", "stack-fill"), input_from(0), "(inputs)", "walls");
  EXPECT_EQ(failures_of("env TMPDIR=$PWD PLANT=input-stack " DEBUG_FORT " verify .").at(0).check,
            "stack-fill");
}

TEST_F(HiddenFault, VisitCheckOrSeriesChangesTheGame) {
  const Finding by_visit = expect_only("mended-by-visit", "observers");
  expect_place(by_visit, by_visit.tick, "", "score");
  EXPECT_THAT(report, HasSubstr("visit, or an Adapter, changes the game"));
  expect_place(expect_only("mended-by-check", "observers"), input_from(0), "", "score");
  expect_place(expect_only("series-writes", "observers"), fault_tick + 1, "", "score");
}

TEST_F(HiddenFault, RatesThatShareAReplayAreStillToldApart) {
  EXPECT_EQ(expect_only("long-gap", "rates").b, "at rate 365");
  expect_only("late-frame", "rates");
}

TEST_F(HiddenFault, ACatchUpThatSharesAReplayIsBlamedForItsOwnFaults) {
  EXPECT_THAT(expect_only("advance-drifts", "catch-up").cause.text, HasSubstr("advance("));
  EXPECT_EQ(expect_only("advance-crashes", "catch-up").system.text, "(advance)");
}

TEST_F(HiddenFault, TwoFaultsInOneReplayAreBothNamed) {
  const std::vector<CheckResult> failures =
      failures_of(with("first-seed,save-drains") + " verify .");
  ASSERT_EQ(failures.size(), 2U) << report;
  EXPECT_EQ(failures[0].check, "other-game");
  EXPECT_EQ(failures[1].check, "autosave");
}

}  // namespace
}  // namespace reprise::testing
