#include <reprise/base/align.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {
namespace {

using Tokens = std::vector<std::uint64_t>;

TEST(Align, SkipsWhatOnlyOneHas) {
  EXPECT_EQ(align(Tokens{1, 2, 3, 4, 5}, Tokens{1, 9, 9, 2, 3, 4, 5}),
            (Alignment{{0, 0}, {1, 3}, {2, 4}, {3, 5}, {4, 6}}));
}

TEST(Align, KeepsWhatLiesBetweenTwoChanges) {
  EXPECT_EQ(align(Tokens{1, 2, 3, 4}, Tokens{8, 2, 9, 4}), (Alignment{{1, 1}, {3, 3}}));
}

TEST(Align, DoesNotJumpToALaterTurnOfALoop) {
  EXPECT_EQ(align(Tokens{1, 7, 2, 1, 2, 1, 2}, Tokens{1, 2, 1, 2, 1, 2}),
            (Alignment{{0, 0}, {2, 1}, {3, 2}, {4, 3}, {5, 4}, {6, 5}}));
}

}  // namespace
}  // namespace reprise::testing
