#include <reprise/base/files.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <gmock/gmock.h>

#include <algorithm>

#include "support/support.hpp"

namespace reprise::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Orchard : public ::testing::Test {
 protected:
  void record(const std::string& habit) const {
    scratch.expect(0, ORCHARD " record orchard --ticks 9 -o a.replay.jsonl --set habit=" + habit);
  }

  std::optional<Origin> origin_from(const std::string& command) {
    report = scratch.expect(1, "env TMPDIR=$PWD " ORCHARD " " + command + " --json out.json");
    const auto results = from_json<Results>(parse_json(scratch.read("out.json"), "out.json"));
    return results.verdicts.at(0).first_failure()->finding.value().origin;
  }

  std::optional<Origin> origin_of_riper(const std::string& program = ORCHARD,
                                        const std::string& options = "") {
    return origin_from("diff a.replay.jsonl " + program + " 'env RIPER=1 " + program + "' " +
                       options);
  }

  static std::uint32_t line_after(const std::string& marker) {
    const std::string text = read_file(source_path("tests/origin/orchard.cpp"), 1 << 20);
    const std::string before = text.substr(0, text.find("// marker: " + marker));
    return static_cast<std::uint32_t>(std::ranges::count(before, '\n')) + 2;
  }

  void expect_first_line(const std::optional<Origin>& origin, const std::string& marker) const {
    ASSERT_TRUE(origin && !origin->lines.empty()) << report;
    EXPECT_EQ(origin->lines[0].place.line, line_after(marker)) << report;
  }

  Scratch scratch;
  std::string report;
};

TEST_F(Orchard, TheTrailGoesThroughANewThreadAnExceptionAndTheSizeOfAList) {
  for (const char* habit : {"thread", "throws", "grows"}) {
    scratch.expect(0, "rm -f a.*");
    record(habit);
    const std::optional<Origin> origin = origin_of_riper();
    expect_first_line(origin, "ripened");
    EXPECT_THAT(origin->variable, HasSubstr("is_riper")) << report;
  }
}

TEST_F(Orchard, AFrameThatWritesIsNamedThoughOnlyOneSideRunsIt) {
  record("frame");
  const std::optional<Origin> origin = origin_from("verify a.replay.jsonl --check rates");
  expect_first_line(origin, "frame");
  EXPECT_EQ(origin->written_b.at(0).line, line_after("frame"));
  EXPECT_TRUE(origin->written_a.empty());
}

TEST_F(Orchard, AnAddressInTheStateIsNamed) {
  record("address");
  expect_first_line(origin_from("diff a.replay.jsonl " ORCHARD " " ORCHARD), "address");
  EXPECT_THAT(report, HasSubstr("an address that is used as a number"));
}

TEST_F(Orchard, AStepThatStartsAProcessRunsOnAndNothingIsCertain) {
  record("forks");
  const Origin origin = origin_of_riper().value();
  EXPECT_FALSE(origin.is_certain);
  EXPECT_THAT(report, HasSubstr("stepping ended at"));
}

TEST_F(Orchard, WithoutDebugInformationItNamesTheFunctionAndAsksForIt) {
  record("thread");
  scratch.expect(0, "objcopy --strip-debug " ORCHARD " plain");
  const Origin origin = origin_of_riper("./plain").value();
  EXPECT_FALSE(origin.is_certain);
  EXPECT_THAT(origin.lines.at(0).place.function, HasSubstr("ripened"));
  EXPECT_THAT(origin.notes, ElementsAre(HasSubstr("-g")));
}

TEST_F(Orchard, ASourceThatIsNewerThanItsProgramIsNotShown) {
  record("thread");
  EXPECT_FALSE(origin_of_riper()->lines.at(0).excerpt.empty());
  scratch.expect(0, "cp " ORCHARD " old && touch -d 2001-01-01 old");
  const std::optional<Origin> origin = origin_of_riper("./old");
  expect_first_line(origin, "ripened");
  EXPECT_TRUE(origin->lines[0].excerpt.empty());
}

TEST_F(Orchard, AValueOfOneRepeatedByteIsNotTakenForUnsetMemory) {
  record("sows");
  expect_first_line(origin_of_riper(), "sown");
  EXPECT_THAT(report, Not(HasSubstr("nothing wrote")));
}

TEST_F(Orchard, TheLineThatDependsOnTheWorkersIsNamed) {
  record("shares");
  expect_first_line(origin_from("verify a.replay.jsonl --check workers"), "shared");
}

TEST_F(Orchard, ASourceThatWasEditedInPlaceIsTakenFromTheCommitOfItsBuild) {
  const auto commit_and_build = [&](const std::string& year, const std::string& text) {
    scratch.write("prune.c", text);
    scratch.expect(0, "git init -q && git add prune.c && GIT_COMMITTER_DATE='" + year +
                          "-01-01 12:00' git -c user.name=t -c user.email=t@example.org commit -qm "
                          "x && gcc -O2 -g -shared -fPIC prune.c -o " +
                          year + ".so");
  };
  const std::string start = "int pruned(int fruit) {\n";
  const std::string end = "  fruit += cut;\n  fruit -= 3;\n  return fruit;\n}\n";
  commit_and_build("2001", start + "  int cut = 5;\n" + end);
  scratch.expect(0, "touch -d 2001-06-01 2001.so && PRUNER=./2001.so " ORCHARD
                    " record orchard --ticks 9 -o a.replay.jsonl --set habit=prunes");
  commit_and_build("2002", start + "  /* Cut\n     more. */\n  int cut = 6;\n" + end);
  const std::string diff =
      "diff a.replay.jsonl 'env PRUNER=./2001.so " ORCHARD "' 'env PRUNER=./2002.so " ORCHARD "'";
  // The edited line has no code of its own, so only the two texts can show it.
  EXPECT_EQ(origin_from(diff).value().lines.at(0).place.line, 4U) << report;
  scratch.expect(0, "rm -rf .git");
  EXPECT_NE(origin_from(diff).value().lines.at(0).place.line, 4U) << report;
}

TEST_F(Orchard, ABudgetOfZeroMakesNoSearchAndTooMuchIsRefused) {
  record("thread");
  EXPECT_FALSE(origin_of_riper(ORCHARD, "--origin-budget 0").has_value());
  EXPECT_THAT(scratch.expect(2, ORCHARD " verify a.replay.jsonl --origin-budget 31"),
              HasSubstr("0 to 30"));
}

}  // namespace
}  // namespace reprise::testing
