#include <reprise/state/element_pairs.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> pairs_of(std::string_view a, std::string_view b) {
  std::vector<std::string> shown;
  for (const ElementPair& pair :
       pair_elements(a, b, [](const std::string& name) { return name == "id"; })) {
    shown.push_back(pair.label + (pair.a.empty()   ? " came"
                                  : pair.b.empty() ? " went"
                                  : pair.moved     ? " moved"
                                                   : ""));
  }
  return shown;
}

TEST(ElementPairs, KeysNameWhatCameWentAndMoved) {
  EXPECT_THAT(
      pairs_of(R"([{"id":1},{"id":2},{"id":3,"x":0}])", R"([{"id":1},{"id":3,"x":1},{"id":4}])"),
      ElementsAre("id 2 went", "id 3", "id 4 came"));
  EXPECT_THAT(pairs_of(R"([{"id":1},{"id":2}])", R"([{"id":2},{"id":1}])"),
              ElementsAre("id 2 moved"));
}

TEST(ElementPairs, WithNoKeyOrARepeatedOneTheyGoByLikeness) {
  EXPECT_THAT(pairs_of("[1,2,3,4,5]", "[1,3,4,5]"), ElementsAre("1 went"));
  EXPECT_THAT(pairs_of(R"([{"id":0,"x":1,"t":5},{"id":0,"x":2,"t":5},{"id":0,"x":3,"t":5}])",
                       R"([{"id":0,"x":1,"t":6},{"id":0,"x":3,"t":6}])"),
              ElementsAre("0", "1 went", "2 in a, 1 in b"));
  EXPECT_THAT(pairs_of("[]", "[7]"), ElementsAre("0 came"));
}

TEST(ElementPairs, NumbersOfOneLengthGoByPosition) {
  EXPECT_THAT(pairs_of("[1,2,3,4,5,6]", "[2,3,4,5,6,7]"), IsEmpty());
}

}  // namespace
}  // namespace reprise::testing
