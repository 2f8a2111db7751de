#pragma once

#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <gmock/gmock.h>

#include <algorithm>

#include "support/support.hpp"

namespace reprise::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// A folder with town.replay.jsonl and its golden, recorded by the clean form of planted.cpp.
class Town : public ::testing::Test {
 protected:
  static constexpr std::uint64_t fault_tick = 43;

  Town() {
    scratch.expect(0, PLANTED
                   " record town --seed 7 --ticks 1000 --bot -o town.replay.jsonl &&"
                   " touch -d yesterday town.golden");
  }

  /// The command for the program with this fault. Kept states go to the scratch folder.
  std::string with(std::string_view fault) const {
    return "env TMPDIR=" + scratch.path().string() + " PLANT=" + std::string(fault) + " " PLANTED;
  }

  /// Runs a command that must fail, and gives its first failure. The text is left in `report`.
  CheckResult failure_of(const std::string& command) {
    report = scratch.expect(1, command + " --json results.json");
    const auto results = from_json<Results>(parse_json(scratch.read("results.json"), "results"));
    const CheckResult* failure = results.verdicts.at(0).first_failure();
    if (failure == nullptr || !failure->finding)
      throw std::runtime_error("no finding in\n" + report);
    return *failure;
  }

  CheckResult verify(std::string_view fault, const std::string& options = {}) {
    return failure_of(with(fault) + " verify town.replay.jsonl " + options);
  }

  Finding diff(std::string_view fault, const std::string& options = {}) {
    return *failure_of(with("") + " diff town.replay.jsonl " PLANTED " '" + with(fault) + "' " +
                       options)
                .finding;
  }

  /// "planted.cpp:N", for the line that ends in "// line: mark".
  static std::string line_marked(const std::string& mark) {
    const std::string source =
        read_file(source_path("tests/harness/planted.cpp"), limits::data_file_bytes);
    const std::string before = source.substr(0, source.find("// line: " + mark));
    return "planted.cpp:" + std::to_string(1 + std::count(before.begin(), before.end(), '\n'));
  }

  Scratch scratch;
  std::string report;
};

}  // namespace reprise::testing
