// Cases with known answers, from corpora/vectors or from the folder that REPRISE_VECTORS names.
#include <economy/worlds.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/json/parse.hpp>

#include <gtest/gtest-spi.h>

#include <cstdlib>

namespace reprise::economy {
namespace {

using Check = void (*)(JsonView);

/// Fails unless the file has at least one case.
void check_cases(const std::filesystem::path& file, Check check) {
  std::size_t cases = 0;
  if (std::filesystem::exists(file)) {
    parse_json_lines(read_file(file, limits::stored_file_bytes), file.string(), [&](Json&& line) {
      SCOPED_TRACE(file.string() + ":" + std::to_string(line.line()));
      check(line);
      ++cases;
    });
  }
  if (cases == 0) ADD_FAILURE() << "no cases in " << file;
}

void check_vectors(const std::string& name, Check check) {
  const char* const folder = std::getenv("REPRISE_VECTORS");
  const bool is_set = folder != nullptr && *folder != '\0';
  check_cases((is_set ? folder : source_path("corpora/vectors")) / (name + ".jsonl"), check);
}

std::vector<double> numbers_in(JsonView list) {
  std::vector<double> numbers;
  for (const JsonView each : list.elements()) numbers.push_back(each.number());
  return numbers;
}

World world_in(JsonView test) {
  const JsonView json = test["spec"];
  EconomySpec spec;
  for (const JsonView name : json["nodes"].elements()) spec.add_node(name.string());
  for (const JsonView name : json["gates"].elements()) spec.add_gate(name.string());
  for (const JsonView edge : json["edges"].elements()) {
    EdgeSpec& added =
        spec.edges.emplace_back(EdgeSpec{{}, edge["to"].string(), edge["per"].number()});
    if (const auto from = edge.find("from")) added.from = from->string();
    if (const auto gate = edge.find("gate")) added.gate = gate->string();
    if (const auto factor = edge.find("factor")) {
      added.scale = [value = factor->number()](const Stocks&) { return value; };
    }
  }
  const auto ratios = test.find("ratios");
  return {spec, Stocks(numbers_in(test["stocks"])),
          ratios ? GateRatios(numbers_in(*ratios)) : GateRatios::filled(spec.gates.size(), 1)};
}

OfflineCurve curve_in(JsonView json) {
  return {json["uncappedSeconds"].number(), json["exponent"].number(),
          json["flatAfterSeconds"].number()};
}

void expect_stocks(const Stocks& stocks, JsonView want) {
  EXPECT_EQ(std::vector<double>(stocks.begin(), stocks.end()), numbers_in(want));
}

void check_flow(JsonView test) {
  World world = world_in(test);
  const JsonView want = test["want"];
  EXPECT_EQ(world.economy.depth(), want["depth"].natural());
  for (std::size_t i = 0; i < world.economy.nodes().size(); ++i) {
    EXPECT_EQ(world.economy.name(world.economy.order()[i]), want["order"].at(i).string());
    EXPECT_EQ(degree_of(world.economy, static_cast<Node>(i)), want["degrees"].at(i).natural());
  }
  Stocks rates;
  rates_of(world.economy, world.ledger.stocks, world.flow, rates);
  expect_stocks(rates, want["perSecond"]);
  expect_stocks(world.after(test["seconds"].number()), want["stocks"]);
}

void check_schedule(JsonView test) {
  const JsonView json = test["plan"];
  CatchUp plan{json["fromSeconds"].number(), json["spanSeconds"].number()};
  if (!json["curve"].json().is_null()) plan.curve = curve_in(json["curve"]);
  for (const JsonView phase : json["phases"].elements()) {
    plan.phases.push_back({phase["atSeconds"].number(), GateRatios(numbers_in(phase["ratios"]))});
  }
  expect_stocks(world_in(test).over(plan), test["want"]["stocks"]);
}

void check_crossing(JsonView test) {
  const auto seconds = world_in(test).reaches(test["node"].string(), test["level"].number(),
                                              test["horizonSeconds"].number());
  const JsonView want = test["want"]["seconds"];
  if (want.json().is_null()) {
    EXPECT_EQ(seconds, std::nullopt);
  } else {
    EXPECT_THAT(seconds, ::testing::Optional(close_to(want.number())));
  }
}

void check_offline(JsonView test) {
  const OfflineCurve curve = curve_in(test["curve"]);
  const auto expect = [&](double got, std::string_view key) {
    EXPECT_LE(RealBits<double>::ulps_between(got, test["want"][key].number()),
              test["ulps"].natural())
        << key;
  };
  expect(offline_credit(test["seconds"].number(), curve), "credit");
  expect(offline_credit_rate(test["seconds"].number(), curve), "rate");
  expect(max_offline_credit(curve), "maxCredit");
}

void check_cost(JsonView test) {
  const CostCurve curve{test["curve"]["base"].number(), test["curve"]["growth"].number()};
  const std::uint64_t owned = test["owned"].natural();
  const JsonView want = test["want"];
  EXPECT_EQ(cost_of_next(curve, owned), want["next"].number());
  EXPECT_EQ(bulk_cost(curve, owned, test["count"].natural()), want["bulk"].number());
  EXPECT_EQ(max_buyable(curve, owned, test["budget"].number(), test["cap"].natural()),
            want["maxBuyable"].natural());
  const Milestones milestones{numbers_in(test["milestones"]["thresholds"]),
                              test["milestones"]["multiplier"].number()};
  EXPECT_EQ(milestone_multiplier(test["owned"].number(), milestones), want["multiplier"].number());
}

void check_capacity(JsonView test) {
  const double supply = test["supply"].number();
  const double demand = test["demand"].number();
  const JsonView want = test["want"];
  EXPECT_EQ(capacity_wall(supply, demand, test["blackoutAt"].number()), want["wall"].number());
  EXPECT_EQ(capacity_share(supply, demand), want["share"].number());
  // JSON has no infinity, and a script writes null for one.
  EXPECT_EQ(capacity_load(supply, demand),
            want["load"].json().is_null() ? inf : want["load"].number());
}

TEST(Conformance, Flow) { check_vectors("flow", check_flow); }
TEST(Conformance, Schedule) { check_vectors("schedule", check_schedule); }
TEST(Conformance, Crossing) { check_vectors("crossing", check_crossing); }
TEST(Conformance, Offline) { check_vectors("offline", check_offline); }
TEST(Conformance, Cost) { check_vectors("cost", check_cost); }
TEST(Conformance, Capacity) { check_vectors("capacity", check_capacity); }

TEST(VectorRunner, FailsOnNoCasesAndOnAWrongAnswer) {
  const testing::Scratch scratch;
  EXPECT_NONFATAL_FAILURE(check_cases(scratch / "capacity.jsonl", check_capacity), "no cases");
  scratch.write("capacity.jsonl", "\n");
  EXPECT_NONFATAL_FAILURE(check_cases(scratch / "capacity.jsonl", check_capacity), "no cases");
  scratch.write("capacity.jsonl", R"({"supply":1,"demand":2,"blackoutAt":3,)"
                                  R"("want":{"wall":0.5,"share":0.5000000000000001,"load":2}})");
  EXPECT_NONFATAL_FAILURE(check_cases(scratch / "capacity.jsonl", check_capacity), "share");
}

}  // namespace
}  // namespace reprise::economy
