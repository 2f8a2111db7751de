// The logs in corpora/idle give the right values, through the real command line.
#include <reprise/economy/offline.hpp>
#include <reprise/idle/state.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <support/support.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

namespace reprise::idle {
namespace {

using ::testing::ContainsRegex;

constexpr economy::Node first_node{0};
constexpr economy::Node second_node{1};
constexpr economy::Node third_node{2};
/// The coin that stall.json starts with. It earns one more each second.
constexpr double purse = 114.99999999999999;

std::string corpus_file(const std::string& name) {
  return " '" + testing::source_path("corpora/" + name).string() + "' ";
}

std::string idle_log(const std::string& name) {
  return corpus_file("idle/" + name + ".replay.jsonl");
}

const std::string program = "'" IDLE_PROGRAM "' ";

IdleState state_after(const std::string& log, const std::string& options = "") {
  const testing::Scratch scratch;
  scratch.expect(0, program + "run" + idle_log(log) + options + " --save end.save.json");
  const Json save = parse_json_object(scratch.read("end.save.json"), "end.save.json");
  return from_json<IdleState>(JsonView(save)["state"]);
}

double earned_by(const std::string& log, const std::string& options = "") {
  return state_after(log, options).ledger.stocks[first_node] - purse;
}

TEST(IdleFault, EachIntervalIsCreditedOnce) {
  // Two absences and 60 ticks, of which 4 go over seconds that were credited already.
  EXPECT_NEAR(earned_by("credited-once"), 600 + 600 + 60 - 4, 1e-9);
}

TEST(IdleFault, AShortAbsenceEqualsTheSameTimePlayed) {
  const economy::Stocks stocks = state_after("short-absences").ledger.stocks;
  EXPECT_NEAR(stocks[first_node], purse - 100 + 160, 1e-9);
  EXPECT_EQ(stocks[third_node], 160 * 0.5);
}

TEST(IdleFault, ABalanceOfExactlyThePriceBuysIt) {
  EXPECT_EQ(state_after("max-at-the-exact-price", "--until 100").ledger.stocks[first_node],
            economy::cost_of_next({100, 1.15}, 1));
  const economy::Stocks stocks = state_after("max-at-the-exact-price").ledger.stocks;
  EXPECT_EQ(stocks[second_node], 2);
  EXPECT_EQ(stocks[first_node], 10);
}

TEST(IdleFault, ACorrectedClockLosesNothingAndProductionGoesOn) {
  const double before = earned_by("clock-eight-hours-fast", "--until 50");
  EXPECT_NEAR(before, 50 + 3600 * std::sqrt(8), 1e-9);
  EXPECT_NEAR(earned_by("clock-eight-hours-fast", "--until 51"), before + 1, 1e-9);
}

TEST(IdleFault, OverflowIsRefusedByNodeNameAndTheLastGoodStocksStay) {
  EXPECT_NEAR(state_after("overflow-refused", "--until 11").ledger.stocks[second_node], 11e306,
              1e297);
  const IdleState end = state_after("overflow-refused");
  EXPECT_NEAR(end.ledger.stocks[second_node], 179e306, 1e297);
  EXPECT_EQ(end.halted, R"(the stock of "gold" must be finite, not inf)");
}

TEST(IdleCorpus, AClockAYearAheadEarnsOnlyTheCapAndDoesNotFreezeTheGame) {
  EXPECT_NEAR(earned_by("clock-a-year-ahead"), 100 + 3600 * 4, 1e-9);
}

TEST(IdleCorpus, LongAbsencesAreCreditedByTheCurve) {
  EXPECT_NEAR(state_after("fourteen-hours-away").credited_seconds,
              12'020 + 10'800 * std::pow(14.0 / 3, 0.6), 1e-6);
  EXPECT_NEAR(state_after("six-months-away").credited_seconds, 12'020 + 10'800 * std::pow(8, 0.6),
              1e-6);
}

TEST(IdleCorpus, SixMonthsOfNightsBurnAllTheOil) {
  const IdleState end = state_after("six-months-of-nights");
  EXPECT_EQ(end.ledger.stocks[first_node], 0);
  EXPECT_NEAR(end.ledger.stocks[third_node], (30'001 + 4 * 101) / 0.001 * 0.25, 1e-2);
  for (std::size_t i = 1; i < end.lamps.size(); ++i) {
    EXPECT_LT(end.lamps[i].out_since.value(), end.lamps[i - 1].out_since.value());
  }
}

TEST(IdleCorpus, ProjectingAtAnyRateChangesNoBit) {
  const testing::Scratch scratch;
  const auto hash_at = [&](const std::string& rate) {
    const std::string output = scratch.expect(0, program + "run" + idle_log("an-hour-of-play") +
                                                     "--rate " + rate + " 2>/dev/null | tail -1");
    EXPECT_THAT(output, ContainsRegex("[0-9a-f]{16}"));
    return output;
  };
  for (const std::string rate : {"1/10", "1/60", "1/144"}) EXPECT_EQ(hash_at(rate), hash_at("1"));
}

TEST(IdleCorpus, FourteenHoursOfCommitsAgreeWithOneCatchUp) {
  EXPECT_THAT(testing::Scratch().expect(
                  0, program + "verify --require catch-up" + idle_log("fourteen-hours-played")),
              ContainsRegex("drift [0-9.]+e-1[0-9], in .* over 50400 ticks"));
}

// In JSON, a stock of exactly 37 looks like an integer, which no tolerance would apply to.
TEST(IdleCorpus, TheToleranceOfACatchUpAppliesToADoubleThatIsWhole) {
  const testing::Scratch scratch;
  scratch.expect(0, program + "record idle --ticks 60 -o i.replay.jsonl");
  EXPECT_THAT(scratch.expect(0, program + "verify i.replay.jsonl --check catch-up"),
              ::testing::HasSubstr("1 passed"));
}

TEST(IdleCorpus, TheCatchUpCheckFindsAScaleKeyedOnAProducedStock) {
  const testing::Scratch scratch;
  const auto write_log = [&](const std::string& node) {
    scratch.write("mint.replay.jsonl", R"({"reprise":1,"sim":"mint","seed":1,"ticks":200,)"
                                       R"("config":{"keyed_on":")" +
                                           node + "\"}}\n");
  };
  write_log("press");
  scratch.expect(0, "'" KEYED_PROGRAM "' bless mint.replay.jsonl");
  write_log("coin");
  EXPECT_THAT(scratch.expect(1, "'" KEYED_PROGRAM "' bless mint.replay.jsonl"),
              ContainsRegex("stocks\\[1\\]: .* by single ticks, 60.* by advance"));
}

TEST(IdleCorpus, CheckKnowsSpecsAndLatticeSaves) {
  const testing::Scratch scratch;
  const auto check = [&](int status, const std::string& name) {
    return scratch.expect(status, program + "check" + corpus_file(name));
  };
  EXPECT_THAT(check(0, "workloads/large.json"), ContainsRegex("an economy with 1000 nodes"));
  EXPECT_THAT(check(0, "idle/lighthouse.json"), ContainsRegex("an idle game with 3 nodes"));
  EXPECT_THAT(check(0, "lattice/ordinary.json"), ContainsRegex("a Lattice save with 3 stocks"));
  EXPECT_THAT(check(2, "lattice/bad-checksum.json"), ContainsRegex("c: the checksum is"));
}

}  // namespace
}  // namespace reprise::idle
