#include <reprise/base/rng.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/diff.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <cstring>
#include <deque>
#include <set>
#include <unordered_map>

#include "support/support.hpp"

namespace described {

enum class Colour : std::int8_t { red = -1, green, blue };
BOOST_DESCRIBE_ENUM(Colour, red, green, blue)

struct Point {
  std::int16_t x = 0;
  float y = 0;
};
BOOST_DESCRIBE_STRUCT(Point, (), (x, y))

struct Foreign {
  std::int32_t raw = 0;
};

class Vault {
 public:
  std::uint64_t& open() { return secret; }

 private:
  std::uint64_t secret = 0;
  BOOST_DESCRIBE_CLASS(Vault, (), (), (), (secret))
};

struct Everything {
  bool flag = false;
  std::int64_t whole = 0;
  double real = 0;
  Colour colour = Colour::green;
  std::string text;
  std::array<std::uint8_t, 2> bytes{};
  std::vector<Point> points;
  std::vector<bool> bits;
  std::deque<double> queue;
  std::optional<std::optional<int>> maybe;
  std::variant<Point, std::string> either;
  std::map<std::string, int> by_name;
  std::unordered_map<std::int32_t, Point> by_number;
  std::map<std::pair<int, int>, bool> by_pair;
  std::set<std::uint32_t> members;
  Vault vault;
  Foreign foreign;
  reprise::Derived<int> cache;
};
BOOST_DESCRIBE_STRUCT(Everything, (),
                      (flag, whole, real, colour, text, bytes, points, bits, queue, maybe, either,
                       by_name, by_number, by_pair, members, vault, foreign, cache))

template <class Integer>
struct Counts {
  std::vector<Integer> counts;
  BOOST_DESCRIBE_CLASS(Counts, (), (counts), (), ())
};

}  // namespace described

template <>
struct reprise::Adapter<described::Foreign> {
  static std::int32_t to(const described::Foreign& foreign) { return foreign.raw; }
  static described::Foreign from(std::int32_t raw) { return {raw}; }
};

namespace reprise {
namespace {

using described::Everything;
using described::Point;
using ::testing::HasSubstr;

// From bit patterns, with the exponent often at an extreme: NaNs, infinities, subnormals and -0.
template <class Real, class Word>
Real any_real(Rng& rng) {
  constexpr Word mantissa = (Word{1} << (std::numeric_limits<Real>::digits - 1)) - 1;
  constexpr Word exponent = (~Word{0} >> 1) & ~mantissa;
  auto bits = static_cast<Word>(rng.next());
  if (rng.chance(0.3)) bits = rng.chance(0.5) ? bits | exponent : bits & ~exponent;
  if (rng.chance(0.3)) bits &= ~mantissa;
  return std::bit_cast<Real>(bits);
}

Point any_point(Rng& rng) {
  const auto x = static_cast<std::int16_t>(rng.next());
  return {x, any_real<float, std::uint32_t>(rng)};
}

Everything any_value() {
  Rng rng{*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())};
  const auto texts =
      *rc::gen::container<std::array<std::string, 3>>(rc::gen::string<std::string>());
  Everything value;
  value.flag = rng.chance(0.5);
  value.whole = static_cast<std::int64_t>(rng.next());
  value.real = any_real<double, std::uint64_t>(rng);
  value.colour = static_cast<described::Colour>(rng.below(3) - 1);
  value.text = texts[0];
  value.bytes[1] = static_cast<std::uint8_t>(rng.next());
  for (int i = 1 + rng.below(4); i > 0; --i) {
    value.points.push_back(any_point(rng));
    value.bits.push_back(rng.chance(0.5));
    value.queue.push_back(any_real<double, std::uint64_t>(rng));
    const auto key = static_cast<std::int32_t>(rng.next());
    value.by_number[key] = any_point(rng);
    value.by_pair[{key, i}] = true;
    value.members.insert(static_cast<std::uint32_t>(key));
  }
  if (rng.chance(0.7)) value.maybe = rng.chance(0.5) ? std::optional(3) : std::nullopt;
  if (rng.chance(0.5)) value.either = texts[1];
  value.by_name[texts[2]] = 1;
  value.vault.open() = rng.next();
  value.foreign.raw = static_cast<std::int32_t>(rng.next());
  return value;
}

template <class T>
T through_text(const T& value) {
  return from_json<T>(parse_json(to_text(to_json(value)), "text"));
}

template <class T>
void flip_a_bit(T& value) {
  reinterpret_cast<std::byte*>(&value)[*rc::gen::inRange<std::size_t>(0, sizeof value)] ^=
      std::byte{1} << *rc::gen::inRange(0, 8);
}

RC_GTEST_PROP(Described, AnyValueRoundTripsToTheBit, ()) {
  const Everything value = any_value();
  const Everything back = through_text(value);
  RC_ASSERT(std::bit_cast<std::uint64_t>(back.real) == std::bit_cast<std::uint64_t>(value.real));
  RC_ASSERT(back.text == value.text);
  RC_ASSERT(back.whole == value.whole);
  RC_ASSERT(hash_of(back) == hash_of(value));
  RC_ASSERT(diff(value, back).empty());
}

RC_GTEST_PROP(Described, ChangingAnyOneFieldChangesTheHashAndShowsInTheDiff, ()) {
  const Everything before = any_value();
  const auto check = [&](std::string_view field, auto change) {
    Everything after = before;
    change(after);
    RC_ASSERT(hash_of(after) != hash_of(before));
    const std::vector<FieldDifference> differences = diff(before, after);
    RC_ASSERT(!differences.empty());
    for (const FieldDifference& each : differences)
      RC_ASSERT(FieldPath(each.path).is_within(FieldPath(field)));
  };
  check("flag", [](Everything& v) { v.flag = !v.flag; });
  check("whole", [](Everything& v) { flip_a_bit(v.whole); });
  check("real", [](Everything& v) { flip_a_bit(v.real); });
  check("colour", [](Everything& v) { flip_a_bit(v.colour); });
  check("text", [](Everything& v) { v.text += '\0'; });
  check("bytes[0]", [](Everything& v) { flip_a_bit(v.bytes[0]); });
  check("points[0].y", [](Everything& v) { flip_a_bit(v.points[0].y); });
  check("bits[0]", [](Everything& v) { v.bits[0].flip(); });
  check("queue", [](Everything& v) { v.queue.push_back(0); });
  check("maybe", [](Everything& v) { v.maybe ? v.maybe.reset() : void(v.maybe.emplace()); });
  check("either", [](Everything& v) { v.either = Point{1, 0}; });
  check("by_name", [](Everything& v) { ++v.by_name.begin()->second; });
  check("by_number", [](Everything& v) { flip_a_bit(v.by_number.begin()->second.x); });
  check("by_pair", [](Everything& v) { v.by_pair.begin()->second = false; });
  check("members", [](Everything& v) { v.members.erase(v.members.begin()); });
  check("vault.secret", [](Everything& v) { flip_a_bit(v.vault.open()); });
  check("foreign", [](Everything& v) { flip_a_bit(v.foreign.raw); });
}

TEST(Described, EveryDoubleAndFloatComesBackToTheBit) {
  Rng rng{5};
  std::vector<double> doubles;
  // This float's shortest text, read as a double and narrowed, is its neighbour.
  std::vector<float> floats{7.038531e-26F};
  for (int i = 0; i < 50'000; ++i) {
    doubles.push_back(i % 2 == 0 ? any_real<double, std::uint64_t>(rng) : rng.unit() * 1000);
    floats.push_back(any_real<float, std::uint32_t>(rng));
  }
  const auto same_bytes = [](const auto& a, const auto& b) {
    return a.size() == b.size() &&
           std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
  };
  EXPECT_TRUE(same_bytes(through_text(doubles), doubles));
  EXPECT_TRUE(same_bytes(through_text(floats), floats));
}

TEST(Described, TheHashDependsOnValuesAlone) {
  EXPECT_EQ(hash_of(described::Counts<std::int16_t>{{-1, 7}}),
            hash_of(described::Counts<std::int64_t>{{-1, 7}}));

  std::vector<Point> padded(2);
  std::memset(static_cast<void*>(padded.data()), 0xff, 2 * sizeof(Point));
  for (Point& point : padded) point.y = point.x = 0;
  EXPECT_EQ(hash_of(padded), hash_of(std::vector<Point>(2)));

  Everything few_buckets;
  Everything many_buckets;
  many_buckets.by_number.reserve(1000);
  *many_buckets.cache = 9;
  for (int i = 0; i < 50; ++i) {
    few_buckets.by_number[i * 31];
    many_buckets.by_number[(49 - i) * 31];
  }
  EXPECT_EQ(hash_of(few_buckets), hash_of(many_buckets));
  EXPECT_EQ(to_text(to_json(few_buckets)), to_text(to_json(many_buckets)));
}

TEST(Described, TheHashSeesWhichElementHoldsAValue) {
  using Rows = std::vector<std::vector<int>>;
  EXPECT_NE(hash_of(Rows{{1}, {}}), hash_of(Rows{{}, {1}}));
  const auto with_target_in = [](int chosen) {
    return Hasher{}.hash([&](Visitor& visitor) {
      visitor.list("units", std::array{0, 1}, [&](int unit) {
        if (unit == chosen) visitor.field("target", 5);
      });
    });
  };
  EXPECT_NE(with_target_in(0), with_target_in(1));
}

TEST(Described, AVisitHashesAsTheDescriptionDoes) {
  const std::vector<Point> points(1500, {3, 0.5F});
  const Hash described = Hasher{}.hash([&](Visitor& visitor) { visitor.field("points", points); });
  EXPECT_EQ(described, Hasher{}.hash([&](Visitor& visitor) {
    visitor.list("points", points, [&](const Point& point) {
      visitor.field("x", point.x);
      visitor.field("y", point.y);
    });
  }));
}

TEST(Described, ADiffCountsUlpsInTheFieldsOwnPrecision) {
  Everything a;
  a.real = 1520.25;
  a.points = {{0, 0.1F}};
  Everything b = a;
  b.real = std::nextafter(a.real, 2000);
  b.points[0].y = std::nextafter(std::nextafter(0.1F, 1.0F), 1.0F);
  EXPECT_EQ(to_text(to_json(diff(a, b))),
            R"([{"path":"real","a":"1520.25","b":"1520.2500000000002","ulps":1,"field":"real"},)"
            R"({"path":"points[0].y","a":"0.1","b":"0.10000002","ulps":2,)"
            R"("field":"points[].y"}])");
}

TEST(Described, ADiffTellsAWholeDoubleFromAnInteger) {
  const std::vector<FieldDifference> differences = diff(std::pair{2.0, 2}, std::pair{4.0, 4});
  EXPECT_EQ(differences.at(0).ulps, std::uint64_t{1} << 52);
  EXPECT_EQ(differences.at(1).ulps, std::nullopt);
}

TEST(Described, BadJsonIsRefusedWithFileLinePathAndCause) {
  const auto error_for = [](std::string_view text) {
    return testing::error_of(
        [&] { from_json<Everything>(parse_json(text, "f.json"), Missing::keeps_its_default); });
  };
  EXPECT_EQ(error_for("{\"points\":[\n{\"x\":1},\n{\"x\":40000}]}"),
            "f.json:3: points[1].x: expected a whole number from -32768 to 32767, found 40000");
  EXPECT_EQ(error_for(R"({"flg":true})"),
            R"(f.json:1: flg: unknown key "flg"; did you mean "flag"?)");
  EXPECT_THAT(error_for(R"({"real":"7"})"), HasSubstr("real: expected a number"));
  EXPECT_THAT(error_for(R"({"real":1e999})"), HasSubstr("too large"));
  EXPECT_THAT(error_for("{\"real\":1,\n\"real\":2}"),
              HasSubstr("f.json:2: the key \"real\" is repeated"));
  EXPECT_THAT(error_for(R"({"colour":"teal"})"), HasSubstr("use one of \"red\""));
  EXPECT_THAT(error_for(R"({"members":[1,1]})"), HasSubstr("repeated"));
  EXPECT_THAT(error_for(R"({"bytes":[1]})"), HasSubstr("expected a list of 2"));
  EXPECT_THAT(error_for("{}\n\n{}"), HasSubstr("f.json:3: there is more text"));
  EXPECT_THAT(testing::error_of([] { from_json<Point>(parse_json(R"({"x":1})", "f")); }),
              HasSubstr("the key \"y\" is missing"));
}

TEST(Described, ATypeThatCannotBeHashedIsACompileErrorThatGivesTheFix) {
  const testing::Scratch scratch;
  scratch.write("bad.cpp", R"(#include <reprise/state/describe.hpp>
struct Forgetful { int a; std::optional<int> b; };
BOOST_DESCRIBE_STRUCT(Forgetful, (), (a))
struct Undescribed { int a; };
struct Holder { int* pointer; Undescribed other; int row[3]; };
BOOST_DESCRIBE_STRUCT(Holder, (), (pointer, other, row))
void use() { reprise::type_of<Forgetful>(); reprise::type_of<Holder>(); }
)");
  const std::string errors =
      scratch.expect(1, COMPILER " -std=c++20 -fsyntax-only -I" REPRISE_SOURCE_DIR "/core bad.cpp");
  EXPECT_THAT(errors, HasSubstr("leaves out"));
  EXPECT_THAT(errors, HasSubstr("Store an index or an id"));
  EXPECT_THAT(errors, HasSubstr("specialise reprise::Adapter"));
}

}  // namespace
}  // namespace reprise
