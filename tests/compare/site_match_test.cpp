#include "compare/traces.hpp"

#include <reprise/compare/site_match.hpp>

#include <gmock/gmock.h>

#include <cstdint>
#include <vector>

namespace reprise::testing {
namespace {

DrawSite site_at(std::uint32_t line, DrawCall call = DrawCall::next) {
  return {"src/farm.cpp", line, call};
}

// One tick. Two such traces agree in it if they have the same `gold`.
Trace tick_with(std::uint64_t gold, std::vector<Step> steps) {
  Sample sample = sample_of(1, {{"gold", gold}});
  sample.steps = std::move(steps);
  return trace_of({sample});
}

Trace tick_drawing_at(std::uint64_t gold, const std::vector<DrawSite>& sites) {
  return tick_with(gold, {step_of("pests", {}, sites)});
}

TEST(SiteMatch, LinesThatMovedTogetherArePairedInOrder) {
  const SiteMatch match(tick_drawing_at(1, {site_at(10), site_at(20)}),
                        tick_drawing_at(2, {site_at(20), site_at(30)}));
  EXPECT_TRUE(match.is_same(site_at(10), site_at(20)));
  EXPECT_TRUE(match.is_same(site_at(20), site_at(30)));
  EXPECT_FALSE(match.is_same(site_at(20), site_at(20)));
}

TEST(SiteMatch, AnAddedLineIsPairedWithNothing) {
  const SiteMatch match(tick_drawing_at(1, {site_at(10), site_at(20), site_at(25)}),
                        tick_drawing_at(2, {site_at(10), site_at(15), site_at(21), site_at(26)}));
  EXPECT_TRUE(match.is_same(site_at(10), site_at(10)));
  EXPECT_TRUE(match.is_same(site_at(20), site_at(21)));
  for (const std::uint32_t line : {10U, 20U, 25U})
    EXPECT_FALSE(match.is_same(site_at(line), site_at(15)));
}

TEST(SiteMatch, OtherCallsAreNeverOneSite) {
  const DrawSite chance = site_at(10, DrawCall::chance);
  EXPECT_FALSE(SiteMatch(tick_drawing_at(1, {site_at(10)}), tick_drawing_at(2, {chance}))
                   .is_same(site_at(10), chance));
}

TEST(SiteMatch, TheSystemCountsForMoreThanTheLine) {
  const SiteMatch match(
      tick_drawing_at(1, {site_at(10)}),
      tick_with(2, {step_of("rain", {}, {site_at(10)}), step_of("pests", {}, {site_at(40)})}));
  EXPECT_TRUE(match.is_same(site_at(10), site_at(40)));
  EXPECT_FALSE(match.is_same(site_at(10), site_at(10)));
}

TEST(SiteMatch, AFileMayMoveOrBeRenamed) {
  for (const char* file : {"other/checkout/farm.cpp", "src/ranch.cpp"}) {
    const DrawSite moved{file, 10};
    EXPECT_TRUE(SiteMatch(tick_drawing_at(1, {site_at(10)}), tick_drawing_at(2, {moved}))
                    .is_same(site_at(10), moved))
        << file;
  }
}

TEST(SiteMatch, OnlyATickThatAgreesPairsLinesThatSwappedPlaces) {
  const Trace a = tick_drawing_at(1, {site_at(10), site_at(20)});
  const std::vector swapped{site_at(20), site_at(10)};
  EXPECT_TRUE(SiteMatch(a, tick_drawing_at(1, swapped)).is_same(site_at(10), site_at(20)));
  EXPECT_FALSE(SiteMatch(a, tick_drawing_at(2, swapped)).is_same(site_at(10), site_at(20)));
}

}  // namespace
}  // namespace reprise::testing
