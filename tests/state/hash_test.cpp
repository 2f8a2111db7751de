#include <reprise/json/parse.hpp>
#include <reprise/state/diff.hpp>
#include <reprise/state/field_table.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>

#include <gmock/gmock.h>

#include <deque>
#include <limits>
#include <map>
#include <set>

#include "support/support.hpp"

namespace hashed {

struct Cell {
  std::int8_t small = 0;
  float single = 0;
  double real = 0;
};
BOOST_DESCRIBE_STRUCT(Cell, (), (small, single, real))

struct Corner {
  float x, y, z;
};

struct Label {
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Label, (), (text))

}  // namespace hashed

template <>
struct reprise::Adapter<hashed::Corner> {
  static auto to(const hashed::Corner& corner) { return std::tie(corner.x, corner.y, corner.z); }
  static hashed::Corner from(const std::tuple<float, float, float>& xyz) {
    return {std::get<0>(xyz), std::get<1>(xyz), std::get<2>(xyz)};
  }
};

namespace reprise {
namespace {

using hashed::Cell;

// A deque gives its elements one at a time, so it takes none of the ways that a column can.
template <class T, class Make>
void expect_columns_to_hash_as_elements_do(Make make) {
  std::vector<std::vector<T>> lists;
  std::deque<std::deque<T>> one_by_one;
  for (const int length : {3, 0, 256, 1, 257, 512, 513, 2, 1025, 1000, 900, 17'000, 5}) {
    std::vector<T>& list = lists.emplace_back();
    for (int i = 0; i < length; ++i) list.push_back(make(i * 37 - length));
    one_by_one.emplace_back(list.begin(), list.end());
    EXPECT_EQ(hash_of(list), hash_of(one_by_one.back())) << length;
  }
  EXPECT_EQ(hash_of(lists), hash_of(one_by_one));
}

TEST(Hasher, AColumnOfAnyLengthHashesAsItsElementsDo) {
  expect_columns_to_hash_as_elements_do<std::int16_t>(
      [](int i) { return static_cast<std::int16_t>(i); });
  expect_columns_to_hash_as_elements_do<float>([](int i) { return static_cast<float>(i); });
  expect_columns_to_hash_as_elements_do<Cell>(
      [](int i) { return Cell{static_cast<std::int8_t>(i), static_cast<float>(i), i * 0.1}; });
}

TEST(Hasher, FindsANanAndTakesNoInfinityForOne) {
  const auto holds_nan = [](const auto& value) {
    bool found = false;
    Hasher{}.hash([&](Visitor& visitor) { visitor.whole(value); }, found);
    return found;
  };
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::vector<Cell> cells(700, {0, std::numeric_limits<float>::infinity(), -infinity});
  std::vector<double> column(700, -infinity);
  EXPECT_FALSE(holds_nan(cells) || holds_nan(column));
  cells[699].single = std::bit_cast<float>(0xff800001U);
  column[699] = std::bit_cast<double>(0x7ff0000000000001U);
  EXPECT_TRUE(holds_nan(cells));
  EXPECT_TRUE(holds_nan(column));
}

TEST(Hasher, ReferencesHashAsTheValuesTheyReferTo) {
  const std::vector<hashed::Corner> corners{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
  const std::vector<std::tuple<float, float, float>> values{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
  EXPECT_EQ(hash_of(corners), hash_of(values));
  EXPECT_EQ(hash_of(from_json<std::vector<hashed::Corner>>(to_json(corners))), hash_of(values));

  std::vector<std::tuple<const float&, const float&, const float&>> tied;
  tied.reserve(corners.size());
  for (const hashed::Corner& corner : corners) tied.push_back(Adapter<hashed::Corner>::to(corner));
  EXPECT_EQ(hash_of(tied), hash_of(values));
  EXPECT_EQ(hash_of(std::array{tied, tied}), hash_of(std::array{values, values}));
}

// Every list of three elements, each of which takes one of these ways to show itself.
TEST(Hasher, NoAbsentFieldHashesLikeAValueOrLikeAnotherElementsField) {
  const std::vector<std::vector<std::function<void(Visitor&)>>> families{
      {[](Visitor&) {}, [](Visitor& v) { v.field("hp", 5); }, [](Visitor& v) { v.field("hp", -3); },
       [](Visitor& v) { v.field("hp", -4); }},
      {[](Visitor&) {}, [](Visitor& v) { v.whole(5); }, [](Visitor& v) { v.whole(6); }},
      {[](Visitor&) {}, [](Visitor& v) { v.whole(Cell{}); },
       [](Visitor& v) { v.whole(hashed::Label{}); }},
      {[](Visitor&) {}, [](Visitor& v) { v.group("g", [&] { v.field("hp", -3); }); },
       [](Visitor& v) { v.list("g", std::array<int, 0>{}, [](int) {}); }},
  };
  for (const auto& ways : families) {
    const std::size_t count = ways.size();
    std::set<Hash> hashes;
    for (std::size_t i = 0; i < count * count * count; ++i) {
      hashes.insert(Hasher{}.hash([&](Visitor& state) {
        state.list("units", std::array{i % count, i / count % count, i / count / count},
                   [&](std::size_t way) { ways[way](state); });
      }));
    }
    EXPECT_EQ(hashes.size(), count * count * count);
  }
}

TEST(Hasher, AListWhoseElementsAllHaveTheFieldHashesAsADescribedOneDoes) {
  const std::vector<hashed::Label> labels{{"a"}, {"b"}};
  EXPECT_EQ(Hasher{}.hash([&](Visitor& state) {
    state.list("labels", labels,
               [&](const hashed::Label& label) { state.field("text", label.text); });
  }),
            Hasher{}.hash([&](Visitor& state) { state.field("labels", labels); }));
}

TEST(Diff, GivesEachValueThePathThatItIsHashedUnder) {
  const auto state_with = [](float number) {
    return [number](Visitor& state) {
      state.field("by_name", std::map<std::string, float>{{"value", number}});
      state.field("by_id", std::map<int, Cell>{{-4, {0, number, 0}}});
      state.field("by_pair", std::map<std::pair<int, int>, float>{{{1, 2}, number}});
      state.field("pair", std::pair{0, number});
      state.field("maybe", std::optional<std::optional<float>>(number));
    };
  };
  std::vector<std::string> fields;
  for (const FieldDifference& each : diff_states(state_with(1), state_with(0x1.000002p0F))) {
    fields.push_back(each.field.text());
    EXPECT_EQ(each.ulps, 1U) << each.path;
  }
  EXPECT_THAT(fields, ::testing::ElementsAre("by_name[].value", "by_id[].value.single",
                                             "by_pair[].value", "pair[1]", "maybe"));
}

TEST(FieldTable, FollowsThePathsThatComeAndGo) {
  Hasher hasher;
  const auto fields_of = [&](const std::vector<int>& list) {
    hasher.hash([&](Visitor& visitor) {
      visitor.field("z", 1);
      visitor.field("list", list);
    });
    return hasher.fields();
  };
  const FieldTable without = fields_of({});
  const FieldTable with = fields_of({7});
  EXPECT_THAT(without.paths(), ::testing::ElementsAre(FieldPath("list"), FieldPath("z")));
  EXPECT_THAT(with.paths(),
              ::testing::ElementsAre(FieldPath("list"), FieldPath("list[]"), FieldPath("z")));
  EXPECT_TRUE(fields_of({}) == without);
}

TEST(FieldTable, IsReadWithItsKeysInAnyOrder) {
  const auto read = [](std::string_view text) { return FieldTable::read(parse_json(text, "f")); };
  const std::string sorted = R"({"a":"0000000000000001","b":"f000000000000002"})";
  EXPECT_EQ(text_of([&](JsonSink& out) { read(sorted).write(out); }).text.whole(), sorted);
  EXPECT_TRUE(read(R"({"b":"f000000000000002","a":"0000000000000001"})") == read(sorted));
  EXPECT_EQ(testing::error_of([&] { read(R"({"a":"01"})"); }),
            "f:1: a: expected a hash of 16 hex digits");
}

}  // namespace
}  // namespace reprise
