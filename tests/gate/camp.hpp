// What the tests of this folder share: they all use camp.cpp as a careless user would.
#pragma once

#include "support/support.hpp"

#include <gmock/gmock.h>

namespace reprise::testing {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

/// A folder with a.replay.jsonl and its golden, from the game with no habits. Commands find the
/// game as `camp`, and keep their temporary files in tmp/.
class Camp : public ::testing::Test {
 protected:
  Camp() {
    scratch.expect(0, "mkdir bin tmp assets && ln -s '" CAMP "' bin/camp");
    record("", "a");
  }

  std::string shell(int status, const std::string& command) const {
    return scratch.expect(status, "export PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp\n" + command);
  }

  std::string camp(int status, const std::string& habits, const std::string& arguments) const {
    return shell(status, build_with(habits) + ' ' + arguments);
  }

  /// The golden is made old, or verify would wait for the next second.
  void record(const std::string& habits, const std::string& name, int ticks = 40) const {
    camp(0, habits,
         "record camp --force --bot --ticks " + std::to_string(ticks) + " -o " + name +
             ".replay.jsonl && touch -d yesterday " + name + ".golden");
  }

  std::string diff(int status, const std::string& a, const std::string& b,
                   const std::string& options = {}) const {
    return camp(
        status, "",
        "diff a.replay.jsonl \"" + build_with(a) + "\" \"" + build_with(b) + "\" " + options);
  }

  static std::string build_with(const std::string& habits) {
    return "env HABITS='" + habits + "' camp";
  }

  /// The first command that a report gives to reproduce a finding.
  static std::string reproduce_in(const std::string& report) {
    constexpr std::string_view mark = "reproduce: ";
    const std::size_t start = report.find(mark) + mark.size();
    EXPECT_THAT(report, HasSubstr(mark));
    return report.substr(start, report.find('\n', start) - start);
  }

  Scratch scratch;
};

}  // namespace reprise::testing
