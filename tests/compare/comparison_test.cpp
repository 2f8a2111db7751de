#include "compare/traces.hpp"
#include "support/support.hpp"

#include <reprise/compare/comparison.hpp>

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace reprise::testing {
namespace {

// Ticks 0, 10, 20 and 30, with this much gold at each.
Trace trace_with_gold(const std::array<std::uint64_t, 4>& gold, Values others = {{"wood", 5}}) {
  std::vector<Sample> samples;
  for (const std::uint64_t each : gold) {
    others["gold"] = each;
    samples.push_back(sample_of(10 * samples.size(), others));
  }
  return trace_of(std::move(samples));
}

Trace usual_trace() { return trace_with_gold({1, 2, 3, 4}); }

TEST(Comparison, EqualTracesAgreeAndEachSampleIsCounted) {
  Comparison comparison({});
  EXPECT_FALSE(comparison.first_divergence(usual_trace(), usual_trace()));
  EXPECT_EQ(comparison.count(), 4U);
}

TEST(Comparison, GivesTheFirstSampleThatDiffersEvenIfItHeals) {
  const Trace other = trace_with_gold({1, 2, 9, 4});
  Comparison comparison({});
  const Divergence found = comparison.first_divergence(usual_trace(), other).value();
  EXPECT_EQ(found.tick, 20U);
  EXPECT_EQ(found.since, 10U);
  EXPECT_FALSE(found.is_stop);
  EXPECT_THAT(comparison.differing_paths(usual_trace().samples[2], other.samples[2]),
              ElementsAre(FieldPath("gold")));
}

TEST(Comparison, OnlyTheChosenFieldsCount) {
  const Trace other = trace_with_gold({1, 2, 9, 9});
  EXPECT_FALSE(Comparison({.on = {"wood"}}).first_divergence(usual_trace(), other));
  EXPECT_TRUE(Comparison({.on = {"gold"}}).first_divergence(usual_trace(), other));
  EXPECT_THAT(
      error_of([&] { Comparison({.on = {"golf"}}).first_divergence(usual_trace(), other); }),
      HasSubstr("do not both have a field"));
}

TEST(Comparison, ANewFieldIsLayoutUnlessBothSidesAreOneProgram) {
  const Trace wider = trace_with_gold({1, 2, 3, 4}, {{"wood", 5}, {"stone", 6}});
  Comparison versions({});
  EXPECT_FALSE(versions.first_divergence(usual_trace(), wider));
  EXPECT_THAT(versions.layout_notes(), ElementsAre("only in b, and not compared: stone"));
  EXPECT_TRUE(Comparison({.same_source = true}).first_divergence(usual_trace(), wider));
}

TEST(Comparison, DrawsDifferEvenWhereStatesAgree) {
  Trace other = usual_trace();
  other.samples[1].draw_hash = Hash{7};
  EXPECT_EQ(Comparison({}).first_divergence(usual_trace(), other).value().tick, 10U);
  EXPECT_FALSE(Comparison({.ignores_draws = true}).first_divergence(usual_trace(), other));
}

TEST(Comparison, ASideThatStoppedHasDiverged) {
  Trace crashed = usual_trace();
  crashed.samples.resize(2);
  crashed.end.failure = RunFailure{14, {}, "crashed"};
  const Divergence found = Comparison({}).first_divergence(usual_trace(), crashed).value();
  EXPECT_TRUE(found.is_stop);
  EXPECT_EQ(found.tick, 14U);
  EXPECT_EQ(found.since, 10U);
}

TEST(Comparison, AgreeingOnNothingIsAnError) {
  const auto error_with = [](const Trace& other) {
    return error_of([&] { Comparison({}).first_divergence(usual_trace(), other); });
  };
  const Values start{{"gold", 1}, {"wood", 5}};
  EXPECT_THAT(error_with(trace_of({sample_of(0, start), sample_of(7, start)})),
              HasSubstr("share no tick after the start"));
  EXPECT_THAT(error_with(trace_of({sample_of(0, {{"iron", 1}}), sample_of(10, {{"iron", 1}})})),
              HasSubstr("no field in common"));
}

// The systems at fault on each side, as "a's | b's".
std::string systems_at_fault(std::vector<Step> in_a, std::vector<Step> in_b) {
  const Sample a{.steps = std::move(in_a)};
  const Sample b{.steps = std::move(in_b)};
  const auto found = Comparison({.same_source = true}).steps_at_fault(a, b);
  if (!found) return "none";
  std::string text;
  for (const Step& step : found->first.steps()) text += step.system.text + ' ';
  text += '|';
  for (const Step& step : found->second.steps()) text += ' ' + step.system.text;
  return text;
}

TEST(Comparison, BlamesTheFirstStepsWhoseEffectsDiffer) {
  const Step chop = step_of("chop", {{"wood", 1}});
  const Step mine = step_of("mine", {{"gold", 1}});
  EXPECT_EQ(systems_at_fault({chop, mine}, {chop, step_of("mine", {{"gold", 2}})}), "mine | mine");
  EXPECT_EQ(systems_at_fault({chop, mine}, {chop, step_of("tax", {{"gold", 3}}), mine}), "| tax");
  EXPECT_EQ(systems_at_fault({chop, mine}, {mine, chop}), "none");
  EXPECT_EQ(systems_at_fault({chop, mine}, {mine, step_of("chop", {{"wood", 2}})}),
            "chop mine | mine chop");
}

TEST(Comparison, ASystemMayBeRenamedButAStepOfTheHarnessIsNoSystem) {
  const Step mine = step_of("mine", {{"gold", 1}});
  EXPECT_EQ(systems_at_fault({mine}, {step_of("dig", {{"gold", 1}})}), "none");
  EXPECT_EQ(systems_at_fault({mine}, {step_of("(old) dig", {{"gold", 1}})}), "none");
  EXPECT_EQ(systems_at_fault({mine}, {step_of("(frame)", {{"gold", 1}})}), "| (frame)");
}

}  // namespace
}  // namespace reprise::testing
