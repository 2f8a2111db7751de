// Runs the real command line on each of Colony's faults, and compares the origin with the markers.
// plant.py says which lines are right.
#include <reprise/base/files.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <iostream>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

using ::testing::HasSubstr;

struct Place {
  std::string file;  ///< With the folder of its version.
  std::uint32_t line = 0;
};
BOOST_DESCRIBE_STRUCT(Place, (), (file, line))

struct Fault {
  std::string name;
  std::vector<Place> places;
  std::string check;  ///< Of `verify`; empty for a fault that `diff` finds.
  std::string cause;
  std::string variable;
  std::string draw;
  bool needs_fma = false;

  bool is_at(const SourceLine& named) const {
    return std::ranges::any_of(places, [&](const Place& place) {
      return named.line == place.line && named.file.ends_with("/" + place.file);
    });
  }
};
BOOST_DESCRIBE_STRUCT(Fault, (), (name, places, check, cause, variable, draw, needs_fma))

struct BuildPair {
  std::string name;
  std::string clean;
  std::string changed;
};

void PrintTo(const BuildPair& pair, std::ostream* out) { *out << pair.name; }

std::vector<Fault> planted_faults() {
  auto faults = from_json<std::vector<Fault>>(
      parse_json(read_file(COLONY_FOLDER "/planted/faults.json", 1 << 20), "faults.json"));
  if (!__builtin_cpu_supports("fma")) {
    std::erase_if(faults, [](const Fault& fault) { return fault.needs_fma; });
  }
  return faults;
}

std::string program(const std::string& build) { return "'" COLONY_FOLDER "/" + build + "/colony'"; }

std::string log_of(const Fault& fault) {
  return "'" COLONY_FOLDER "/planted/logs/" + fault.name + ".replay.jsonl'";
}

std::string diff_command(const Fault& fault, const std::string& a, const std::string& b) {
  return program(a) + " diff " + log_of(fault) + " " + program(a) + " " + program(b);
}

// An empty one if the report has none.
Origin origin_of(const Fault& fault, const BuildPair& pair) {
  const std::string command = fault.check.empty() ? diff_command(fault, pair.clean, pair.changed)
                                                  : program(pair.changed) + " verify " +
                                                        log_of(fault) + " --check " + fault.check;
  const Scratch scratch;
  const std::string report = scratch.expect(1, "env TMPDIR=$PWD " + command + " --json out.json");
  const auto results = from_json<Results>(parse_json(scratch.read("out.json"), "out.json"));
  for (const CheckResult& check : results.verdicts.at(0).checks) {
    if (check.finding) return check.finding->origin.value_or(Origin{});
  }
  ADD_FAILURE() << "no finding:\n" << report;
  return {};
}

void print_miss(const Fault& fault, const Origin& origin) {
  std::cout << "missed " << fault.name << ": expected";
  for (const Place& place : fault.places) std::cout << ' ' << place.file << ':' << place.line;
  std::cout << ", named" << (origin.lines.empty() ? " nothing" : "");
  for (const OriginLine& each : origin.lines) {
    std::cout << ' ' << each.place.file << ':' << each.place.line;
  }
  std::cout << (origin.is_certain ? ", as certain\n" : "\n");
}

void expect_explanation(const Fault& fault, const Origin& origin) {
  EXPECT_THAT(origin.cause, HasSubstr(fault.cause));
  if (fault.draw.empty()) return;
  EXPECT_EQ(origin.is_draw_a_symptom, fault.draw == "symptom");
  if (fault.draw == "at fault") {
    const auto is_marked = [&](const SourceLine& frame) { return fault.is_at(frame); };
    EXPECT_TRUE(std::ranges::any_of(origin.draw_a, is_marked) ||
                std::ranges::any_of(origin.draw_b, is_marked))
        << "the draw's call stack lacks the marked line";
  }
}

class PlantedFaults : public ::testing::TestWithParam<BuildPair> {};

TEST_P(PlantedFaults, TheMarkedLineComesFirstAndNoWrongLineIsCertain) {
  const std::vector<Fault> faults = planted_faults();
  ASSERT_GE(faults.size(), 47U);
  std::size_t right = 0;
  for (const Fault& fault : faults) {
    SCOPED_TRACE(fault.name);
    const Origin origin = origin_of(fault, GetParam());
    EXPECT_LE(origin.lines.size(), origin.is_certain ? 1U : 3U);
    EXPECT_THAT(origin.variable, HasSubstr(fault.variable));
    if (!origin.lines.empty() && fault.is_at(origin.lines.front().place)) {
      ++right;
      expect_explanation(fault, origin);
    } else {
      print_miss(fault, origin);
      EXPECT_FALSE(origin.is_certain);
    }
  }
  EXPECT_GE(right * 100, faults.size() * 95) << right << " of " << faults.size() << " are right";
}

INSTANTIATE_TEST_SUITE_P(
    Builds, PlantedFaults,
    ::testing::Values(BuildPair{"GccO2", "gcc-O2-clean", "gcc-O2-changed"},
                      BuildPair{"ClangO3", "clang-O3-clean", "clang-O3-changed"},
                      BuildPair{"GccO3AgainstClangO2", "gcc-O3-clean", "clang-O2-changed"}),
    ::testing::PrintToStringParamName());

// Otherwise a pair could part for a reason that no marker names.
TEST(Colony, TheCleanVersionPlaysTheSameWhateverCompiledIt) {
  const Scratch scratch;
  for (const Fault& fault : planted_faults()) {
    if (!fault.check.empty()) continue;
    for (const char* other : {"clang-O3-clean", "gcc-O3-clean"}) {
      scratch.expect(0, diff_command(fault, "gcc-O2-clean", other));
    }
  }
}

}  // namespace
}  // namespace reprise::testing
