#include "compare/traces.hpp"

#include <reprise/compare/states.hpp>

namespace reprise::testing {
namespace {

TracePair with_states_of(std::optional<std::uint64_t> a, std::optional<std::uint64_t> b) {
  TracePair traces;
  traces.a.end.state_bytes = a;
  traces.b.end.state_bytes = b;
  return traces;
}

std::vector<std::string> asked_for(const TracePair& seen, const std::vector<std::string>& paths) {
  const FieldPaths columns = columns_to_ask_for(seen, FieldPaths(paths.begin(), paths.end()));
  return texts_of({columns.begin(), columns.end()});
}

TEST(Columns, AreAskedForOnlyOfLargeStatesAndOfBuildsThatCanGiveThem) {
  constexpr std::uint64_t large = 50'000'000;
  EXPECT_THAT(asked_for(with_states_of(large, large), {"a[].x"}), ElementsAre("a[].x"));
  EXPECT_THAT(asked_for(with_states_of(1000, 1000), {"a[].x"}), IsEmpty());
  EXPECT_THAT(asked_for(with_states_of(large, std::nullopt), {"a[].x"}), IsEmpty());
  EXPECT_THAT(asked_for(with_states_of(large, large), {"", "[].x"}), IsEmpty());
  EXPECT_THAT(asked_for(with_states_of(large, large),
                        {"a", "a[].x", "b[].hp.(present)", "c[].key", "d[].keys"}),
              ElementsAre("a", "b[].hp", "c", "d[].keys"));
}

TEST(Columns, AfterAStepAreThoseThatDifferThereThoughTheyHealLater) {
  Sample a = sample_of(1, {{"gold", 3}, {"wood", 1}});
  Sample b = sample_of(1, {{"gold", 3}, {"wood", 2}});
  a.steps = {step_of("mine", {{"gold", 1}}), step_of("tax", {{"gold", 3}, {"wood", 1}})};
  b.steps = {step_of("mine", {{"gold", 2}}), step_of("tax", {{"gold", 3}, {"wood", 2}})};
  EXPECT_THAT(differing_columns(a, b), ElementsAre(FieldPath("wood")));
  EXPECT_THAT(differing_columns(a, b, StepName::parse("mine")), ElementsAre(FieldPath("gold")));
}

TEST(StateFetcher, GivesEachSamplesStatesInBatchesThatFitATrace) {
  const auto traced = [](const Checkpoints& ticks, bool with_states) {
    std::vector<Sample> samples;
    for (std::uint64_t tick = 0; (tick = ticks.next_from(tick)) != never; ++tick) {
      samples.push_back(sample_of(tick, {{"gold", tick}}));
      if (with_states) samples.back().state.text = std::to_string(tick);
    }
    Trace trace = trace_of(std::move(samples));
    trace.end.state_bytes = 8'000'000;
    return TracePair{trace, trace};
  };
  const TracePair first_pass = traced(Checkpoints(0, 1003, 11), false);
  std::vector<std::size_t> batches;
  const auto replay = [&](const TraceRequest& request) {
    const std::uint64_t count = std::get<AtCheckpoints>(request.sampling).count.value();
    TracePair batch = traced(Checkpoints(request.from.value(), request.until.value(), count), true);
    batches.push_back(batch.a.samples.size());
    return batch;
  };
  StateFetcher fetcher(first_pass, replay);
  for (const Sample& sample : first_pass.a.samples) {
    EXPECT_EQ(fetcher(sample.tick).b.text.whole(), std::to_string(sample.tick));
  }
  // The last sample comes sooner than the spacing of the others would have it.
  EXPECT_THAT(batches, ElementsAre(4, 4, 2, 1));
}

}  // namespace
}  // namespace reprise::testing
