// What the tests of this folder share: they all drive planted/planted.cpp as its user would.
#pragma once

#include "support/support.hpp"

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace reprise::testing {

using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

inline constexpr std::uint64_t fault_tick = 41;

inline std::string source_text(std::string_view path) {
  return read_file(source_path(path), limits::data_file_bytes);
}

inline std::uint32_t line_with(std::string_view text, std::string_view mark) {
  const std::string_view before = text.substr(0, text.find(mark));
  return 1 + static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n'));
}

inline std::uint32_t planted_line(std::string_view mark) {
  return line_with(source_text("tests/matrix/planted/planted.cpp"), mark);
}

class Planted : public ::testing::Test {
 protected:
  std::string planted(int status, const std::string& arguments) const {
    return folder.expect(status, "'" PLANTED "' " + arguments);
  }

  /// logs/fault.replay.jsonl and logs/mended.replay.jsonl. Checkpoints miss the fault's tick.
  void write_twins(std::string_view fault) const {
    for (const bool mended : {false, true}) {
      folder.write(mended ? "logs/mended.replay.jsonl" : "logs/fault.replay.jsonl",
                   formatted(R"({{"reprise":1,"sim":"planted","seed":7,"ticks":1000,)"
                             R"("config":{{"fault":"{}","mended":{}}}}})"
                             "\n",
                             fault, mended));
    }
  }

  Results results(std::string_view file = "out.json") const {
    return from_json<Results>(parse_json(folder.read(file), file));
  }

  /// From a matrix over the twins: where the fault was found. The mended one must have passed.
  Finding finding_of_twins(std::string_view system) const {
    const Results both = results();
    EXPECT_EQ(both.verdicts.at(1).exit_code(), ExitCode::same);
    const CheckResult* failure = both.verdicts.at(0).first_failure();
    const Finding finding = failure != nullptr ? failure->finding.value_or(Finding{}) : Finding{};
    EXPECT_EQ(finding.tick, fault_tick);
    EXPECT_TRUE(finding.is_exact());
    EXPECT_EQ(finding.system.text, system);
    return finding;
  }

  void install_package() const {
    folder.expect(0, "cmake --install '" REPRISE_BUILD_DIR "' --prefix prefix");
  }

  Scratch folder;
};

}  // namespace reprise::testing
