#include <reprise/run/per_field.hpp>
#include <reprise/run/sampling.hpp>

#include <gmock/gmock.h>

#include <set>

namespace reprise::testing {
namespace {

// The ticks that a run of a million hashes, from `from` on, if its state has this size.
std::set<std::uint64_t> hashed_ticks(std::uint64_t bytes, std::uint64_t seed,
                                     std::uint64_t from = 0) {
  const Replay replay{.seed = seed, .last_tick = 1'000'000};
  Sampling sampling({.from = from, .until = 2000, .sampling = AtCheckpoints{2}}, replay, 0);
  std::set<std::uint64_t> ticks;
  for (std::uint64_t tick = from; tick <= 2000; tick = sampling.next_from(tick + 1)) {
    ticks.insert(tick);
    sampling.note_hash(tick, bytes);
  }
  return ticks;
}

TEST(Sampling, HashesEveryTickUpToTheBoundAndHalfOfThemJustPastIt) {
  const std::uint64_t most = most_bytes_hashed / 1'000'000;
  EXPECT_EQ(hashed_ticks(most, 1).size(), 2001U);
  EXPECT_NEAR(static_cast<double>(hashed_ticks(most + 1, 1).size()), 1001, 1);
}

TEST(Sampling, ThinnedTicksFollowTheSeedAndNoRhythm) {
  const std::set<std::uint64_t> ticks = hashed_ticks(250'000, 1);
  EXPECT_NE(ticks, hashed_ticks(250'000, 2));
  std::set<std::uint64_t> phases;
  for (const std::uint64_t tick : ticks) phases.insert(tick % 8);
  EXPECT_EQ(phases.size(), 8U);
  // A finer pass must hash the tick that differed in the first.
  std::set<std::uint64_t> later = hashed_ticks(250'000, 1, 777);
  later.erase(777);
  EXPECT_EQ(later, std::set(ticks.upper_bound(777), ticks.end()));
  // Goldens depend on these.
  EXPECT_THAT(std::vector(ticks.begin(), std::next(ticks.begin(), 5)),
              ::testing::ElementsAre(0, 5, 14, 19, 25));
}

TEST(PerField, KeepsEachValueWithItsPathAsPathsComeAndGo) {
  const FieldPath a("a");
  const FieldPath b("b");
  const FieldTable without(FieldHashes{{b, Hash{1}}});
  const FieldTable with(FieldHashes{{a, Hash{10}}, {b, Hash{100}}});
  PerField<std::uint64_t> sums;
  for (const FieldTable* next : {&without, &without, &with, &without, &with}) {
    sums.update(*next,
                [](std::uint64_t& sum, Hash hash) { sum += static_cast<std::uint64_t>(hash); });
  }
  EXPECT_THAT(sums.take(), ::testing::ElementsAre(std::pair{a, 20U}, std::pair{b, 203U}));
  EXPECT_EQ(sums.size(), 0U);
}

}  // namespace
}  // namespace reprise::testing
