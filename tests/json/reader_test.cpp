#include <reprise/base/format.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/base/spool.hpp>
#include <reprise/json/digest.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/writer.hpp>

#include <gmock/gmock.h>
#include <boost/json/src.hpp>

#include "support/support.hpp"

namespace reprise {
namespace {

using testing::error_of;

constexpr std::string_view every_token =
    R"({"a":[0,-0,12,-7,1.5,-2.5e-3,1E+2,18446744073709551615,-9223372036854775808,1e30],)"
    R"("b":{"":null,"t":true,"f":false},"c":"x\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00 é","d":[[],{}]})";

Hash digest_as_read(std::string_view text) {
  JsonDigest digest;
  JsonReader reader({StoredText::borrowing(text)}, JsonSyntax::strict, &digest);
  reader.skip();
  reader.expect_end();
  return digest.result();
}

bool is_read_by(FunctionRef<void()> read) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    // Boost.JSON has no quarrel with these two.
    const std::string_view cause = error.what();
    return cause.find("is repeated") != cause.npos || cause.find("too large") != cause.npos;
  }
}

TEST(JsonReader, TakesAndRefusesWhatBoostJsonDoes) {
  constexpr std::string_view letters = "{}[],:\"\\/-+.eE0189 \t\ntfnud\xc3\xa9\xff\x01";
  Rng rng{3};
  int taken = 0;
  constexpr int rounds = 20'000;
  for (int round = 0; round < rounds; ++round) {
    std::string text(every_token);
    const std::size_t at = rng.below(text.size());
    const std::size_t removed = rng.below(3U);
    const std::size_t added = rng.below(2U);
    text.replace(at, removed, added, letters[rng.below(letters.size())]);
    boost::system::error_code refused;
    boost::json::parse(text, refused);
    if (refused == boost::json::error::exponent_overflow) continue;  // A limit of its own.
    if (is_read_by([&] { parse_json(text, "f"); })) {
      // An error that only we find may come before one that both would.
      if (refused) {
        ASSERT_THROW(parse_json(text, "f"), Error) << text;
      }
      taken += refused ? 0 : 1;
    } else {
      ASSERT_TRUE(refused) << text;
    }
    const auto skip = [&] {
      JsonReader reader({text});
      reader.skip();
      reader.expect_end();
    };
    ASSERT_EQ(is_read_by(skip), !refused) << text;
  }
  EXPECT_GT(taken, rounds / 10);
  EXPECT_LT(taken, rounds * 9 / 10);
}

TEST(JsonReader, GivesEachValueAsItWasMeant) {
  EXPECT_EQ(to_text(parse_json(every_token, "f")),
            R"({"a":[0,-0,12,-7,1.5,-0.0025,100,18446744073709551615,-9223372036854775808,1e+30],)"
            R"("b":{"":null,"t":true,"f":false},"c":"x\"\\/\b\f\n\r\té😀 é","d":[[],{}]})");
}

// The reader holds 64 KiB at a time.
TEST(JsonReader, ReadsTheSameWhereverItsWindowEnds) {
  const Json expected = parse_json(every_token, "f");
  for (std::size_t before = 0; before < every_token.size() + 80; ++before) {
    const std::string text = std::string(65'536 - before, ' ') + std::string(every_token);
    ASSERT_EQ(to_text(parse_json(text, "f")), to_text(expected)) << before;
    ASSERT_EQ(digest_as_read(text), digest(expected)) << before;
    const std::string commented = "/*" + std::string(65'530 - before, '*') + "*/[1,// x\n2,]";
    ASSERT_EQ(to_text(parse_json(commented, "f", JsonSyntax::hand_written)), "[1,2]");
  }
}

TEST(JsonReader, ReadsTokensThatAreLongerThanItsWindow) {
  const std::string zeros(200'000, '0');
  const std::string text = formatted(R"([0.5{0},"{0}é\n{0}",1{0}e-200000])", zeros);
  const Json read = parse_json(text, "f");
  EXPECT_TRUE(to_text(read) == formatted(R"([0.5,"{0}é\n{0}",1])", zeros));
  EXPECT_EQ(digest_as_read(text), digest(read));
  JsonReader reader({text});
  EXPECT_EQ(reader.take_text().text.size(), text.size());
}

TEST(JsonReader, SaysWhereAndWhatIsWrong) {
  const auto error_in = [](std::string_view text) {
    return error_of([&] { parse_json(text, "f"); });
  };
  EXPECT_EQ(error_in("{\"a\":1,\n \"b\" 2}"),
            R"(f:2: not valid JSON at column 6, before "2}": expected a colon)");
  EXPECT_EQ(error_in(" \n"), "f:1: empty; expected JSON");
  EXPECT_THAT(error_in("[1,\n2\n"), ::testing::StartsWith("f:2: the JSON stops before its end"));
  EXPECT_THAT(error_in("[\"caf\xe9\"]"), ::testing::HasSubstr("not UTF-8"));
  EXPECT_THAT(error_in(R"(["C:\games"])"), ::testing::HasSubstr(R"(write a backslash as \\)"));
  EXPECT_THAT(error_of([] { parse_json_lines("{}\n{\n}\n", "f", [](Json&&) {}); }),
              ::testing::StartsWith("f:2: each JSON object must be whole on one line"));
}

TEST(JsonWriter, MakesTheDigestOfWhatItWrites) {
  const Json value = parse_json(every_token, "f");
  JsonDigest made;
  const auto nowhere = [](std::string_view) {};
  JsonWriter writer(nowhere, &made);
  send_json(value, writer);
  EXPECT_EQ(made.result(), digest(value));
}

TEST(Spool, GivesBackLargeContentAndLeavesNoFile) {
  const testing::Scratch scratch;
  std::string expected;
  for (int i = 0; expected.size() < 3 * most_bytes_in_memory; ++i) expected += std::to_string(i);
  const auto in_parts = [&](ByteSink sink) {
    sink(std::string_view(expected).substr(0, 10));
    sink(std::string_view(expected).substr(10, most_bytes_in_memory + 1));
    sink(std::string_view(expected).substr(most_bytes_in_memory + 11, 900'000));
    sink(std::string_view(expected).substr(most_bytes_in_memory + 900'011));
  };
  const StoredText text = spool(in_parts, scratch / "");
  EXPECT_TRUE(std::filesystem::is_empty(scratch / ""));
  EXPECT_TRUE(Content(text).whole() == expected);
  EXPECT_EQ(text.part(2'000'000).part(5, 20).whole(), expected.substr(2'000'005, 20));
  EXPECT_THROW(spool(expected, scratch / "no such folder"), DiskError);
  EXPECT_EQ(spool("small", scratch / "no such folder").whole(), "small");
}

}  // namespace
}  // namespace reprise
