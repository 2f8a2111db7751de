// What a CI system shows: JUnit cases, and the summary of a step on GitHub.
#include "camp.hpp"

#include <set>
#include <sstream>

namespace reprise::testing {
namespace {

class CiReport : public Camp {
 protected:
  std::string query(const std::string& xpath) const {
    return shell(0, "xmllint --xpath '" + xpath + "' out.xml");
  }
  double number(const std::string& xpath) const { return std::stod(query(xpath)); }

  void expect_distinct_names() const {
    std::istringstream lines(query("//testcase/@name"));
    std::set<std::string> names;
    for (std::string name; std::getline(lines, name);) names.insert(name);
    EXPECT_GT(names.size(), 1U);
    EXPECT_EQ(static_cast<double>(names.size()), number("count(//testcase)"));
  }

  std::string step(int status, const std::string& commands) const {
    shell(status, "export GITHUB_STEP_SUMMARY=$PWD/summary.md\n" + commands);
    return scratch.read("summary.md");
  }
};

TEST_F(CiReport, JunitCasesHaveDistinctNamesAndTimesThatAddUpAndSurviveAMerge) {
  record("", "b");
  for (const char* command : {"camp verify . --junit out.xml",
                              "camp verify . --shard 1/2 --json 1.json && "
                              "camp verify . --shard 2/2 --json 2.json && "
                              "camp merge 1.json 2.json --junit out.xml"}) {
    shell(0, command);
    expect_distinct_names();
    EXPECT_EQ(number("count(//testcase[not(skipped) and not(@time > 0)])"), 0);
    EXPECT_NEAR(number("sum(//testcase/@time)"), number("sum(//testsuite/@time)"), 1e-4);
    EXPECT_NEAR(number("sum(//testcase/@time)"), number("sum(/testsuites/@time)"), 1e-4);
    EXPECT_EQ(number("count(//testcase)"), number("sum(/testsuites/@tests)"));
  }
  diff(1, "", "negative-zero", "--junit out.xml");
  EXPECT_GT(number("sum(//testcase[failure]/@time)"), 0);
}

TEST_F(CiReport, TwoFailuresOfOneCheckAreTwoCases) {
  scratch.write("wave.c",
                "double sin(double); int rand(void);\n"
                "double wave(double x) { return sin(x) + rand(); }");
  shell(1, "cc -c wave.c && camp imports wave.o --junit out.xml");
  EXPECT_EQ(number("sum(/testsuites/@failures)"), 2);
  expect_distinct_names();
}

TEST_F(CiReport, EachCommandOfAStepAddsItsVerdictToTheSummary) {
  scratch.write("summary.md", "Another tool's line");
  const std::string summary =
      step(2, "camp verify .; HABITS=negative-zero camp verify .; camp verify missing");
  EXPECT_THAT(summary, ContainsRegex("^Another tool's line\n"
                                     ".*verify: passed.*1 log: 1 ok"
                                     ".*verify: FAILED.*a.replay.jsonl.*golden.*reproduce: "
                                     ".*: ERROR"));
}

TEST_F(CiReport, AFileNameStaysTextInTheSummary) {
  scratch.write("x\n\n# [a](b) <img>.replay.jsonl", scratch.read("a.replay.jsonl"));
  std::istringstream lines(step(2, "camp verify ."));
  EXPECT_THAT(lines.str(), HasSubstr("# [a](b) &lt;img&gt;"));
  for (std::string line; std::getline(lines, line);) {
    EXPECT_THAT(line, ::testing::MatchesRegex("(<h3>[^<]*</h3>|<pre>[^<]*</pre>)?"));
  }
}

TEST_F(CiReport, ALongSummaryKeepsTheVerdictAndCountsWhatItLeavesOut) {
  shell(0, "for i in $(seq 23); do echo broken >$i.replay.jsonl; done");
  EXPECT_THAT(step(2, "camp verify ."), HasSubstr("3 more that did not pass"));
  const std::string earlier(900'000, '\n');
  scratch.write("summary.md", earlier);
  EXPECT_THAT(step(2, "camp verify .").substr(earlier.size()),
              AllOf(HasSubstr("ERROR"), HasSubstr("23 more"), Not(HasSubstr("<pre>"))));
}

TEST_F(CiReport, ASummaryThatCannotBeWrittenDoesNotChangeTheVerdict) {
  EXPECT_THAT(shell(0, "GITHUB_STEP_SUMMARY=no/such.md camp verify ."),
              HasSubstr("GITHUB_STEP_SUMMARY: no/such.md: cannot be written"));
}

}  // namespace
}  // namespace reprise::testing
