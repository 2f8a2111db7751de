#pragma once

#include <reprise/formats/result.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace reprise::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// A folder with a.replay.jsonl and its golden, recorded by the clean form of fort.cpp.
class Fort : public ::testing::Test {
 protected:
  static constexpr std::uint64_t fault_tick = 501;

  Fort() { record(""); }

  std::string with(const std::string& faults) const {
    return "env TMPDIR=" + scratch.path().string() + " PLANT=" + faults + " " FORT;
  }

  void record(const std::string& faults, const std::string& options = "--ticks 1000") const {
    scratch.expect(
        0, with(faults) + " record fort --seed 7 --bot --force -o a.replay.jsonl " + options);
  }

  /// Gives the command's failures. Its text is left in `report`.
  std::vector<CheckResult> failures_of(const std::string& command) {
    report = scratch.expect(1, command + " --json results.json");
    const auto results = from_json<Results>(parse_json(scratch.read("results.json"), "results"));
    std::vector<CheckResult> failures = results.verdicts.at(0).checks;
    std::erase_if(failures,
                  [](const CheckResult& each) { return each.outcome != Outcome::failed; });
    return failures;
  }

  /// Verifies with the fault, which must fail this check and no other. So must the command that the
  /// report gives.
  Finding expect_only(const std::string& faults, const std::string& check) {
    const std::vector<CheckResult> failures =
        failures_of(with(faults) + " verify a.replay.jsonl --skip golden");
    EXPECT_EQ(failures.size(), 1U) << report;
    EXPECT_EQ(failures.at(0).check, check) << report;
    const Finding& finding = failures.at(0).finding.value();
    EXPECT_THAT(scratch.expect(1, "env TMPDIR=$PWD PLANT=" + faults + " " + finding.reproduce),
                HasSubstr("[" + check + "]"));
    return finding;
  }

  /// The first input's tick, from `tick` on.
  std::uint64_t input_from(std::uint64_t tick) const {
    return std::stoull(scratch.expect(0, "awk -F'[:,]' 'NR > 1 && $2 >= " + std::to_string(tick) +
                                             " { print $2; exit }' a.replay.jsonl"));
  }

  Scratch scratch;
  std::string report;
};

}  // namespace reprise::testing
