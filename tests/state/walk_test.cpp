// The walk's sinks against each other: hash, JSON text, trees and snapshots.
#include <reprise/json/parse.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/diff.hpp>
#include <reprise/state/field_table.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/path_tree.hpp>
#include <reprise/state/snapshot.hpp>

#include <gmock/gmock.h>

#include <list>
#include <map>
#include <unordered_map>

#include "support/support.hpp"

namespace walked {

struct Seed {
  std::uint32_t plot = 0;
  double amount = 0;
};
BOOST_DESCRIBE_STRUCT(Seed, (), (plot, amount))

struct Fixed {
  std::int32_t raw;
};

enum class Crop : std::int8_t { rye = -1, oats };
BOOST_DESCRIBE_ENUM(Crop, rye, oats)

struct Mixed {
  bool flag = true;
  Crop named = Crop::rye;
  std::int16_t small = -3;
  float ratio = 0.1F;
  std::string text = "\xff";
  reprise::Bytes adapted{"ab"};
  std::list<Seed> list{{1, 2}, {3, 4}};
  std::unordered_map<int, std::string> by_number{{2, "b"}, {1, ""}};
  std::map<std::string, int> by_bytes{{"\xff", 1}};
  std::map<std::pair<int, int>, reprise::Json> by_pair{{{1, 2}, reprise::Json("raw")}};
  std::optional<std::optional<int>> nested{std::in_place};
  std::optional<int> absent;
  std::variant<int, Seed> either = Seed{5, 6};
  reprise::Derived<int> cache;
};
BOOST_DESCRIBE_STRUCT(Mixed, (),
                      (flag, named, small, ratio, text, adapted, list, by_number, by_bytes, by_pair,
                       nested, absent, either, cache))

}  // namespace walked

template <>
struct reprise::Adapter<walked::Fixed> {
  static std::int32_t to(const walked::Fixed& value) { return value.raw; }
};

namespace reprise {
namespace {

using walked::Mixed;
using walked::Seed;

std::string text_of_visit(StateView state, const FieldPaths* columns = nullptr) {
  return state_text(state, columns).text.whole();
}

// Each kind of call, with fields that come and go from one element to the next.
const auto visit_farm = [](Visitor& state) {
  state.field("day", std::int8_t{-5});
  state.field("price", walked::Fixed{-70});
  state.list("plots", std::array{0, 1, 2, 3}, [&](int plot) {
    if (plot != 1) state.field("crop", plot == 0 ? walked::Crop::rye : walked::Crop::oats);
    state.field("wet", plot % 2 == 0);
    if (plot > 1) state.group("fence", [&] { state.field("height", 0.1F); });
    state.list("seeds", std::vector<Seed>(plot, {7, 0.5}),
               [&](const Seed& it) { state.whole(it); });
  });
  state.field("mixed", Mixed{});
  state.field("a name", std::numeric_limits<double>::infinity());
};

TEST(Visit, HashesAsStoredGoldensExpect) {
  EXPECT_EQ(to_string(Hasher{}.hash(visit_farm)), "211a609a528598f6");
}

TEST(Visit, IsWrittenAsObjectsAndLists) {
  const FieldPaths columns{FieldPath("day"), FieldPath("price"), FieldPath("plots"),
                           FieldPath("[\"a name\"]")};
  EXPECT_EQ(text_of_visit(visit_farm, &columns),
            R"({"day":-5,"price":-70,"plots":[{"crop":"rye","wet":true,"seeds":[]},)"
            R"({"wet":false,"seeds":[{"plot":7,"amount":0.5}]},)"
            R"({"crop":"oats","wet":true,"fence":{"height":0.1},)"
            R"("seeds":[{"plot":7,"amount":0.5},{"plot":7,"amount":0.5}]},)"
            R"({"crop":"oats","wet":false,"fence":{"height":0.1},"seeds":[{"plot":7,"amount":0.5},)"
            R"({"plot":7,"amount":0.5},{"plot":7,"amount":0.5}]}],"a name":"inf"})");
}

TEST(Visit, GivesJsonThatReadsAgainHoweverCarelessItIs) {
  const std::string text = text_of_visit([](Visitor& state) {
    state.whole(Seed{1, 2});
    state.field("plot", 3);
    state.field("x", 4);
    state.field("x", 5.5);
    state.whole(6);
    state.group("empty", [] {});
    state.group("number", [&] {
      state.whole(7);
      state.field("late", std::vector{8});
    });
  });
  EXPECT_EQ(text, R"--({"plot":1,"amount":2,"plot#2":3,"x":4,"x#2":5.5,"(whole)":6,"empty":{},)--"
                  R"("number":7})");
}

TEST(Visit, ASelectionKeepsItsColumnsAndWhatHoldsThem) {
  const FieldPaths columns{FieldPath("plots[].fence.height"), FieldPath("mixed.list[].amount"),
                           FieldPath("mixed.by_pair[].value")};
  EXPECT_EQ(text_of_visit(visit_farm, &columns),
            R"({"plots":[{},{},{"fence":{"height":0.1}},{"fence":{"height":0.1}}],)"
            R"("mixed":{"list":[{"amount":2},{"amount":4}],)"
            R"("by_pair":[{"key":{"0":1,"1":2},"value":"raw"}]}})");
}

TEST(Visit, ANanIsFoundInAFieldOfEitherWidth) {
  const auto holds_nan = [](auto value) {
    bool found = false;
    Hasher{}.hash([&](Visitor& state) { state.field("x", value); }, found);
    return found;
  };
  EXPECT_TRUE(holds_nan(std::bit_cast<float>(0xff800001U)));
  EXPECT_TRUE(holds_nan(std::bit_cast<double>(0x7ff0000000000001U)));
  EXPECT_FALSE(holds_nan(-std::numeric_limits<float>::infinity()));
  EXPECT_FALSE(holds_nan(-std::numeric_limits<double>::infinity()));
  EXPECT_FALSE(holds_nan(std::int64_t{-1}));
}

TEST(Visit, FieldsNamedByIdsThatComeAndGoAreForgotten) {
  Hasher hasher;
  for (int tick = 0; tick < 300; ++tick) {
    const auto state = [&](Visitor& visitor) {
      for (int id = 100 * tick; id < 100 * tick + 200; ++id) visitor.field(std::to_string(id), id);
    };
    Hasher fresh;
    ASSERT_EQ(hasher.hash(state), fresh.hash(state));
    ASSERT_TRUE(hasher.fields() == fresh.fields());
    ASSERT_LT(hasher.paths()->size(), 6000U);
  }
}

TEST(Snapshot, GivesTheJsonOfTheStateAcrossTheEndOfTheTape) {
  std::vector<Mixed> all(600);
  for (std::size_t i = 0; i < all.size(); ++i) all[i].small = static_cast<std::int16_t>(i);
  const auto state = [&](Visitor& visitor) {
    visitor.field("all", all);
    visitor.group("farm", [&] { visit_farm(visitor); });
    visitor.field("plain", std::vector<Seed>(700, {8, 0.5}));
    visitor.list("long", all, [&](const Mixed& each) { visitor.field("small", each.small); });
  };
  const std::string expected = text_of_visit(state);
  Tape tape(200'003);
  Hasher hasher;
  for (int round = 0; round < 3; ++round) {
    SnapshotWriter snapshot(tape);
    EXPECT_EQ(hasher.hash(state, snapshot), Hasher{}.hash(state));
    const std::string bytes = tape.read(snapshot.extent().value()).value();
    EXPECT_TRUE(text_of([&](JsonSink& out) { send_snapshot(bytes, out); }).text.whole() ==
                expected);
  }
  EXPECT_FALSE(tape.read({0, 1}));
}

TEST(Snapshot, AStateThatIsTooLargeIsNotCopied) {
  const std::vector<Seed> seeds(10'000);
  Tape tape(100'000);
  SnapshotWriter snapshot(tape);
  Hasher{}.hash([&](Visitor& visitor) { visitor.field("seeds", seeds); }, snapshot);
  EXPECT_FALSE(snapshot.extent());
  EXPECT_LT(tape.position(), 100U);
}

template <class T>
T from_text(const std::string& text) {
  T value{};
  read_json_text({text, "f"}, &value, type_of<T>(), nullptr, [] {});
  return value;
}

TEST(Loader, ReadsTextAsItReadsATree) {
  using Many = std::vector<Mixed>;
  const std::string text = to_text(to_json(Many(2)));
  EXPECT_EQ(hash_of(from_text<Many>(text)), hash_of(Many(2)));
  // Every value in turn is swapped for one of each kind, and both must give one answer.
  int refused = 0;
  const auto outcome = [&](FunctionRef<Many()> load) {
    try {
      return to_string(hash_of(load()));
    } catch (const Error& error) {
      ++refused;
      return std::string(error.what());
    }
  };
  for (std::size_t at = 0; (at = text.find_first_of(":[", at + 1)) < text.size() / 2;) {
    if (text[at + 1] == ']') continue;
    const std::size_t length = JsonReader({text.substr(at + 1)}).take_text().text.size();
    for (const char* other : {"null", "true", "-1", "70000", "2.5", "\"x\"", "[]", "[1,2]", "{}",
                              R"({"hex":"0"})", R"({"amount":1,"plot":2})", R"({"0":1,"1":2})"}) {
      const std::string edited =
          R"({"all":)" + std::string(text).replace(at + 1, length, other) + "}";
      using Whole = std::map<std::string, Many>;
      ASSERT_EQ(outcome([&] { return from_text<Whole>(edited)["all"]; }),
                outcome([&] { return from_json<Whole>(parse_json(edited, "f"))["all"]; }))
          << edited;
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(Loader, NamesTheLineAndThePathInText) {
  const auto error_for = [](const std::string& text) {
    return testing::error_of([&] { from_text<std::vector<Seed>>(text); });
  };
  EXPECT_EQ(error_for("[{\"plot\":1,\"amount\":2},\n{\"amount\":3,\n\"plot\":-1}]"),
            "f:3: [1].plot: expected a whole number from 0 to 4294967295, found -1");
  EXPECT_EQ(error_for(R"([{"plot":1,"amount":2,"plot":1}])"),
            R"(f:1: [0].plot: the key "plot" is repeated; keep one)");
}

TEST(Diff, LinesUpObjectsWhoseKeysDiffer) {
  using Prices = std::map<std::string, std::variant<int, Seed>>;
  std::vector<std::string> found;
  for (const FieldDifference& each : diff(Prices{{"a", 1}, {"c", 3}, {"d", 4}, {"e", 5}},
                                          Prices{{"a", 1}, {"b", 2}, {"d", Seed{}}, {"e", 6}})) {
    found.push_back(each.path + " " + each.a + " " + each.b);
  }
  EXPECT_THAT(found,
              ::testing::ElementsAre(R"(b (absent) {"0":2})", R"(c {"0":3} (absent))",
                                     R"(d {"0":4} {"Seed":{"plot":0,"amount":0}})", "e[0] 5 6"));
}

TEST(FieldPath, KnowsWhatLiesInsideWhat) {
  const FieldPath hp = FieldPath().member("units").elements().member("hp");
  EXPECT_EQ(hp.text(), "units[].hp");
  EXPECT_TRUE(hp.presence().is_within(hp) && hp.is_within(FieldPath("units")));
  EXPECT_FALSE(hp.is_within(FieldPath("unit")));
  EXPECT_EQ(hp.presence().without_presence(), hp);
  EXPECT_EQ(FieldPath().member("a.b").member("c").top_level().text(), R"(["a.b"])");
  EXPECT_THAT(outermost_paths({hp, FieldPath("units"), FieldPath("units2"), FieldPath("x.y")}),
              ::testing::ElementsAre(FieldPath("units"), FieldPath("units2"), FieldPath("x.y")));
}

}  // namespace
}  // namespace reprise
