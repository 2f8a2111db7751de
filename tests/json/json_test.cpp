#include <reprise/base/format.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/json/parse.hpp>

#include <gmock/gmock.h>

#include <cfloat>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace reprise {
namespace {

TEST(Json, ObjectsShareTheirKeysUntilOneChanges) {
  Json list = parse_json(R"([{"a":1,"b":[2]},{"a":3,"b":"x"},{"a":5,"b":6},{"ab":7}])", "f");
  Json::Array& rows = *list.if_array();
  EXPECT_EQ(rows[0].if_object()->shared_keys(), rows[2].if_object()->shared_keys());
  const Json before = list;

  rows[0].set("c", rows[0].take("b"));
  rows[1].take("a");
  rows[2].if_object()->set_file("other");
  EXPECT_EQ(to_text(list), R"([{"a":1,"c":[2]},{"b":"x"},{"a":5,"b":6},{"ab":7}])");
  EXPECT_EQ(to_text(before), R"([{"a":1,"b":[2]},{"a":3,"b":"x"},{"a":5,"b":6},{"ab":7}])");
  EXPECT_EQ(before.if_array()->at(2).if_object()->file(), "");
}

TEST(Json, OnlyTheOutermostObjectNamesItsFileThoughAnInnerOneHasItsKeys) {
  const Json outer = parse_json("{\"a\":\n{\"a\":1}}", "f");
  EXPECT_EQ(outer.if_object()->file(), "f");
  EXPECT_EQ(outer.find("a")->if_object()->file(), "");
  EXPECT_EQ(outer.find("a")->line(), 2U);
}

TEST(Json, AValueCanBeReplacedByAPartOfItself) {
  Json value = parse_json(R"({"inner":{"name":"a name too long to lie inside its string"}})", "f");
  value = std::move(*value.find("inner"));
  value = *value.find("name");
  value.set(*value.if_string(), 1);
  EXPECT_EQ(to_text(value), R"({"a name too long to lie inside its string":1})");
}

TEST(Json, LongListsAndManyKindsOfObjectComeBackAsTheyWere) {
  std::string text = "[";
  for (int i = 0; i < 10'000; ++i) text += formatted(R"({{"":0,"k\n{}":{}}},)", i % 5000, i);
  text += "[]]";
  EXPECT_EQ(to_text(parse_json(text, "f")), text);
}

TEST(Json, DoublesAreSpeltAsFmtSpellsThem) {
  Rng rng{1};
  std::vector<double> numbers{0, 1e15 - 1, 1e15, 1e16, 0x1p53, 0x1p63, 0.5, 5e-324, DBL_MAX};
  for (int shift = 0; shift < 64; ++shift)
    numbers.push_back(static_cast<double>(rng.next() >> shift));
  for (int exponent = -24; exponent < 24; ++exponent) {
    for (const char* digits : {"1", "12", "1234567", "12345678901234567"}) {
      numbers.push_back(std::stod(formatted("{}e{}", digits, exponent)));
    }
  }
  // Any bits but those of an infinity or a NaN.
  for (int i = 0; i < 20'000; ++i)
    numbers.push_back(std::bit_cast<double>(rng.next() % (0x7ffULL << 52)));
  for (const double number : numbers) {
    ASSERT_EQ(to_text(number), formatted("{}", number));
    ASSERT_EQ(to_text(-number), formatted("{}", -number));
  }
}

#ifdef __SSE__
TEST(Json, ASubnormalIsWrittenEvenWhereTheProcessorTakesItForZero) {
  constexpr unsigned subnormals_are_zero = 0x8040;
  const unsigned usual = _mm_getcsr();
  _mm_setcsr(usual | subnormals_are_zero);
  const std::string text = to_text(5e-324);
  _mm_setcsr(usual);
  EXPECT_EQ(text, "5e-324");
}
#endif

}  // namespace
}  // namespace reprise
