#include <reprise/base/rng.hpp>

#include <gmock/gmock.h>

#include <vector>

namespace reprise {
namespace {

// The outputs of the authors' reference programs.
TEST(Rng, GivesThePublishedOutputsOfXoshiro256StarStar) {
  Rng rng = Rng::from_words({1, 2, 3, 4});
  for (const std::uint64_t expected : std::initializer_list<std::uint64_t>{
           11520, 0, 1509978240, 1215971899390074240, 1216172134540287360, 607988272756665600,
           16172922978634559625U, 8476171486693032832, 10595114339597558777U}) {
    EXPECT_EQ(rng.next(), expected);
  }
}

TEST(Rng, IsSeededWithThePublishedOutputsOfSplitMix64) {
  EXPECT_TRUE(Rng{1234567} == Rng::from_words({6457827717110365317, 3203168211198807973,
                                               9817491932198370423U, 4593380528125082431}));
}

TEST(Rng, BelowCoversItsRangeEvenly) {
  Rng rng{3};
  std::vector<int> counts(6);
  for (int i = 0; i < 60'000; ++i) ++counts.at(rng.below(6U));
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
  EXPECT_EQ(rng.below(0), 0);
  EXPECT_EQ(rng.below(-4), 0);
}

TEST(Rng, ChanceIsNeverAtZeroAndAlwaysAtOne) {
  Rng rng{4};
  for (int i = 0; i < 1000; ++i) {
    EXPECT_FALSE(rng.chance(0));
    EXPECT_TRUE(rng.chance(1));
  }
}

TEST(Rng, ReportsEachCallersLineWhileWatched) {
  struct Lines final : DrawSink {
    std::vector<std::uint32_t> seen;
    void on_draw(const Draw& draw) override { seen.push_back(draw.site.line); }
  } lines;
  Rng rng;
  const std::uint32_t before = __LINE__;
  {
    const WatchDraws watch(&lines);
    rng.unit();
    rng.below(3);
  }
  rng.next();
  EXPECT_THAT(lines.seen, ::testing::ElementsAre(before + 3, before + 4));
}

}  // namespace
}  // namespace reprise
