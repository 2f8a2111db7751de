#include "compare/traces.hpp"

#include <reprise/compare/locate.hpp>

#include <gmock/gmock.h>

#include <cstdint>
#include <vector>

namespace reprise::testing {
namespace {

constexpr std::uint64_t last_tick = 1'000'000;

// A game whose system "chop" sets the wood, and "mine" the gold.
struct Mine {
  std::uint64_t fault_tick = never;  // From here on it has more gold.
  bool fault_draws = false;          // In that tick, "mine" makes one more draw.
  std::uint64_t crash_tick = never;

  std::uint64_t gold(std::uint64_t tick) const { return tick + (tick >= fault_tick ? 2 : 1); }

  std::vector<Step> steps(std::uint64_t tick) const {
    std::vector<DrawSite> sites{{"mine.cpp", 10}};
    if (fault_draws && tick == fault_tick) sites.push_back({"mine.cpp", 12});
    return {step_of("chop", {{"wood", tick + 1}}), step_of("mine", {{"gold", gold(tick)}}, sites)};
  }

  Trace operator()(const TraceRequest& request) const {
    const std::uint64_t from = request.from.value_or(0);
    const std::uint64_t until = request.until.value_or(last_tick);
    const auto* spaced = std::get_if<AtCheckpoints>(&request.sampling);
    const Checkpoints ticks(from, until, spaced != nullptr ? spaced->count.value_or(128) : never);
    std::vector<Sample> samples;
    for (std::uint64_t tick = from; tick < crash_tick; tick = ticks.next_from(tick + 1)) {
      samples.push_back(sample_of(tick, {{"gold", gold(tick)}, {"wood", tick + 1}}));
      if (request.has_steps() && tick > from) samples.back().steps = steps(tick);
    }
    Trace trace = trace_of(std::move(samples));
    if (crash_tick <= until)
      trace.end.failure = RunFailure{crash_tick, StepName::parse("chop"), "crashed"};
    return trace;
  }
};

Located locate_against_sound(const Side& b) {
  return locate({"sound", Mine{}}, b, {.finds_values = false});
}

TEST(Locate, SidesThatAgreeAreReplayedOnce) {
  int replays = 0;
  const Located located = locate_against_sound({"b", [&](const TraceRequest& request) {
                                                  ++replays;
                                                  return Mine{}(request);
                                                }});
  EXPECT_FALSE(located.finding);
  EXPECT_EQ(located.comparisons, 128U);
  EXPECT_EQ(replays, 1);
}

TEST(Locate, FindsTheTickSystemAndFieldInAFewReplays) {
  for (const std::uint64_t tick : {std::uint64_t{1}, std::uint64_t{654'321}, last_tick}) {
    int replays = 0;
    const Finding finding = locate_against_sound({"faulty",
                                                  [&](const TraceRequest& request) {
                                                    ++replays;
                                                    return Mine{tick}(request);
                                                  }})
                                .finding.value();
    EXPECT_EQ(finding.tick, tick);
    EXPECT_EQ(finding.since, tick - 1);
    EXPECT_EQ(finding.system.text, "mine");
    EXPECT_THAT(finding.paths, ElementsAre("gold"));
    EXPECT_EQ(finding.b, "faulty");
    EXPECT_FALSE(finding.draw);
    EXPECT_LE(replays, 4);
  }
}

TEST(Locate, NamesTheLineOfAnAddedDraw) {
  const Finding finding = locate_against_sound({"b", Mine{4321, true}}).finding.value();
  EXPECT_EQ(finding.draw.value().change, DrawChange::added);
  EXPECT_EQ(finding.site()->line, 12U);
}

TEST(Locate, ACrashIsTheFindingUnlessTheRunsDivergedBeforeIt) {
  const Finding crash = locate_against_sound({"b", Mine{.crash_tick = 5000}}).finding.value();
  EXPECT_EQ(crash.tick, 5000U);
  EXPECT_EQ(crash.cause.kind, Cause::Kind::run_stopped);
  EXPECT_EQ(crash.cause.text, "b crashed");

  const Finding earlier = locate_against_sound({"b", Mine{4990, false, 5000}}).finding.value();
  EXPECT_EQ(earlier.tick, 4990U);
  EXPECT_EQ(earlier.system.text, "mine");
}

TEST(Locate, AMismatchThatDoesNotComeAgainIsStillAFinding) {
  int replays = 0;
  const Finding finding =
      locate_against_sound({"b",
                            [&](const TraceRequest& request) {
                              return Mine{replays++ == 0 ? 5000 : never}(request);
                            }})
          .finding.value();
  EXPECT_LT(finding.since, 5000U);
  EXPECT_GT(finding.tick, 5000U);
  EXPECT_THAT(finding.notes, Contains(HasSubstr("varies from run to run")));
}

TEST(Locate, ATraceFileGivesOnlyAnInterval) {
  const Finding finding = locate_against_sound(recorded_side("b", Mine{5000}({}))).finding.value();
  EXPECT_FALSE(finding.is_exact());
  EXPECT_TRUE(finding.system.empty());
  EXPECT_THAT(finding.paths, ElementsAre("gold"));
  EXPECT_THAT(finding.notes, IsEmpty());
}

}  // namespace
}  // namespace reprise::testing
