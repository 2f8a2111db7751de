// Each kind of desync that one build can show, and those that two commits show. Every test runs
// the real command line and asserts where the report points.
#include <reprise/report/text.hpp>

#include "harness/town.hpp"

namespace reprise::testing {
namespace {

class Fault : public Town {
 protected:
  Finding expect_at(std::string_view fault, std::string_view check, std::string_view system,
                    std::string_view field, const std::string& options = {}) {
    const CheckResult failure = verify(fault, options);
    const Finding& finding = *failure.finding;
    EXPECT_EQ(failure.check, check) << report;
    EXPECT_EQ(finding.system.text, system) << report;
    if (!field.empty()) {
      const std::string first = !finding.fields.empty() ? finding.fields[0].path
                                : finding.paths.empty() ? ""
                                                        : finding.paths[0];
      EXPECT_TRUE(FieldPath(first).is_within(FieldPath(field))) << report;
    }
    return finding;
  }

  Finding expect_at_fault_tick(std::string_view fault, std::string_view check,
                               std::string_view system, std::string_view field,
                               const std::string& options = {}) {
    Finding finding = expect_at(fault, check, system, field, options);
    EXPECT_EQ(finding.tick, fault_tick) << report;
    EXPECT_TRUE(finding.is_exact()) << report;
    return finding;
  }

  // With glibc a disturbance that does not take is a fault of ours, and its test must fail.
  static bool cannot_work_here([[maybe_unused]] std::string_view check) {
#if !defined(__GLIBC__)
    return true;
#elif defined(__x86_64__)
    return check == "libm" && !(__builtin_cpu_supports("fma") && __builtin_cpu_supports("avx2"));
#else
    return check == "libm";  // It has one path.
#endif
  }

  static std::uint64_t first_reload(const Finding& finding) {
    return std::stoull(finding.b.substr(finding.b.find("tick ") + 5));
  }
};

TEST_F(Fault, TheCleanTwinOfThemAllPassesAHundredTimes) {
  scratch.expect(0, "for i in $(seq 100); do " PLANTED " verify . || exit 1; done");
}

TEST_F(Fault, TheRendererDrawsFromTheSimulationsGenerator) {
  const Finding finding = expect_at_fault_tick("frame-draws", "rates", "(frame)", "rng");
  ASSERT_TRUE(finding.site());
  EXPECT_THAT(to_string(*finding.site()), HasSubstr(line_marked("sparkle")));
}

TEST_F(Fault, AFrameWritesAnInterpolatedValueBack) {
  expect_at_fault_tick("frame-writes", "rates", "(frame)", "position", "--thorough --rate 1/60");
  EXPECT_GE(expect_at("frame-writes", "rates", "(frame)", "position").tick, fault_tick);
}

TEST_F(Fault, AStaticCounterSurvivesIntoTheNextRun) {
  expect_at_fault_tick("static", "repeat", "rare", "last_id");
}

TEST_F(Fault, AFieldIsMissingFromTheSave) {
  const Finding finding = expect_at("unsaved", "reload", "(reload)", "taxes");
  EXPECT_EQ(finding.tick, first_reload(finding));
}

TEST_F(Fault, ACacheIsRebuiltDifferently) {
  const Finding finding = expect_at("cache", "reload", "market", "price");
  EXPECT_EQ(finding.tick, first_reload(finding) + 1);
}

TEST_F(Fault, ADoubleLosesDigitsInTheGamesOwnSave) {
  const Finding finding = expect_at("digits", "reload", "(reload)", "price");
  EXPECT_EQ(finding.tick, first_reload(finding));
}

TEST_F(Fault, ANanReachesTheState) { expect_at_fault_tick("nan", "finite", "rare", "wells[3]"); }

TEST_F(Fault, ASumRunsOverAMapKeyedByAddress) {
  if (cannot_work_here("heap-layout")) GTEST_SKIP();
  expect_at_fault_tick("address-order", "heap-layout", "rare", "total");
  // Addresses also move by accident, so finding that fault does not show that the shuffle works.
  scratch.expect(0, with("") + " verify town.replay.jsonl --require heap-layout");
}

TEST_F(Fault, UninitialisedHeapMemoryIsRead) {
  if (cannot_work_here("heap-fill")) GTEST_SKIP();
  expect_at_fault_tick("uninitialised", "heap-fill", "rare", "noise");
}

TEST_F(Fault, ALibraryChangesTheFloatingPointEnvironment) {
  EXPECT_THAT(expect_at_fault_tick("rounding", "fp-env", "rare", "").cause.text,
              HasSubstr("rounding"));
#ifdef __SSE__
  EXPECT_THAT(expect_at_fault_tick("flush", "fp-env", "rare", "").cause.text, HasSubstr("flushed"));
#endif
}

TEST_F(Fault, LibmDiffersByProcessor) {
  if (cannot_work_here("libm")) GTEST_SKIP();
  expect_at_fault_tick("libm", "libm", "rare", "noise");
}

TEST_F(Fault, TheClockOrRandLeaksIn) {
  expect_at_fault_tick("clock", "repeat", "rare", "noise");
  expect_at_fault_tick("rand", "repeat", "rare", "noise");
}

TEST_F(Fault, AClockOfSecondsIsCaughtRightAfterRecording) {
  scratch.expect(0, with("seconds") + " record town --ticks 1000 -o town.replay.jsonl --force");
  if (cannot_work_here("clock")) GTEST_SKIP();
  expect_at_fault_tick("seconds", "clock", "rare", "noise");
}

TEST_F(Fault, ThreadsAddInTheOrderTheyFinish) {
  const CheckResult failure = verify("thread-order");
  EXPECT_EQ(failure.check, "repeat") << report;
  EXPECT_GE(failure.finding->tick, fault_tick) << report;
  EXPECT_LT(failure.finding->since, fault_tick + 6) << report;
  EXPECT_THAT(failure.finding->paths, ::testing::ElementsAre("total")) << report;
}

TEST_F(Fault, ADecimalCommaComesFromTheLocale) {
  if (cannot_work_here("locale")) GTEST_SKIP();
  expect_at_fault_tick("locale", "locale", "rare", "total");
}

TEST_F(Fault, AnInvariantBreaks) {
  EXPECT_THAT(expect_at_fault_tick("invariant", "invariants", "rare", "").cause.text,
              HasSubstr("keys"));
}

TEST_F(Fault, ACrashAThrowAnExitOrAHangIsReportedAndTheOtherLogsStillRun) {
  scratch.expect(0, PLANTED " record town --ticks 20 -o young.replay.jsonl");
  for (const auto& [fault, cause] : {std::pair{"crash", "segmentation fault"},
                                     {"throw", "out of luck"},
                                     {"exit", "ended the process"},
                                     {"hang", "hung"}}) {
    const std::string limit = std::string_view(fault) == "hang" ? "--timeout 2 " : "";
    const Finding finding =
        expect_at_fault_tick(fault, "run", "rare", "", limit + "young.replay.jsonl");
    EXPECT_THAT(finding.cause.text, HasSubstr(cause));
    EXPECT_THAT(report, HasSubstr("ok        young.replay.jsonl"));
  }
}

TEST_F(Fault, ASimulationMayPrint) { scratch.expect(0, with("print") + " verify ."); }

TEST_F(Fault, ADrawIsAddedRemovedOrMovedBetweenBuilds) {
  for (const auto& [fault, change, mark] :
       {std::tuple{"added-draw", DrawChange::added, "extra draw"},
        {"removed-draw", DrawChange::removed, "coin"},
        {"moved-draw", DrawChange::moved, "early roll"}}) {
    const Finding finding = diff(fault);
    EXPECT_EQ(finding.tick, fault_tick) << report;
    EXPECT_EQ(finding.system.text, "events") << report;
    ASSERT_TRUE(finding.draw) << report;
    EXPECT_EQ(finding.draw->change, change) << report;
    EXPECT_THAT(to_string(*finding.site()), HasSubstr(line_marked(mark))) << report;
  }
}

TEST_F(Fault, TwoSystemsSwapPlacesBetweenBuilds) {
  EXPECT_EQ(diff("swapped-systems").tick, fault_tick);
  EXPECT_THAT(report, HasSubstr("a runs weather, events; b runs events, weather"));
}

}  // namespace
}  // namespace reprise::testing
