// How each report shows an origin. The origins here are made up, so nothing is replayed.
#include "support/support.hpp"

#include <reprise/base/text.hpp>
#include <reprise/report/github.hpp>
#include <reprise/report/html.hpp>
#include <reprise/report/junit.hpp>
#include <reprise/report/merge.hpp>
#include <reprise/report/text.hpp>
#include <reprise/state/to_json.hpp>

#include <gmock/gmock.h>

namespace reprise::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string here(std::string_view file) {
  return (std::filesystem::current_path() / file).string();
}

class OriginReport : public ::testing::Test {
 protected:
  OriginReport() {
    const CallStack stack{{here("build/../src/solver.c"), 412, "solve", true},
                          {here("src/solver.c"), 500, "solve_all"},
                          {"/elsewhere/world.c", 9, "step"}};
    origin.lines = {{stack.front(), {"if (a < b) {", "\tvx += mass * impulse;\r", "}"}, 411}};
    origin.is_certain = true;
    origin.tick = finding.tick;
    origin.system = finding.system;
    origin.a = Operation{stack, "addss", {"0.25", "1.5"}, "1.75"};
    origin.b = Operation{stack, "vfmadd231ss", {"0.5", "0.5", "1.5"}, "1.7500001"};
    origin.cause = "a fused multiply-add in b";
    origin.field = "bodies[1].y";
    origin.written_a = {{"src/body.c", 88, "move"}, {"src/world.c", 12, "step"}};
  }

  void add_draw() {
    const ShownDraw draw{{here("src/dice.c"), 7}};
    finding.draw = DrawDifference{.first = {3, draw, draw}};
  }

  Results results() const {
    Results all;
    all.verdicts.push_back({.log = "a.replay.jsonl"});
    all.verdicts[0].checks.push_back({"diff", Outcome::failed, 1, {}, finding});
    return all;
  }

  std::string annotation() const { return to_github_annotations(results(), here("")); }

  std::string junit(const std::string& xpath) const {
    scratch.write("out.xml", to_junit(results()));
    return scratch.expect(0, "xmllint --xpath 'string(" + xpath + ")' out.xml");
  }

  Results merged(const std::string& json) const {
    scratch.write("out.json", json);
    return merge_results(std::vector{(scratch / "out.json").string()}, false);
  }

  Finding finding{.tick = 41, .since = 40, .system = StepName::parse("physics")};
  Origin& origin = finding.origin.emplace();
  Scratch scratch;
};

TEST_F(OriginReport, TheTextHasTheLineBothOperationsAndOneStack) {
  EXPECT_EQ(details_of(finding),
            "  origin: src/solver.c:412 in solve, a fused multiply-add in b\n"
            "    412 | vx += mass * impulse;\n"
            "    a  addss 0.25, 1.5 = 1.75\n"
            "    b  vfmadd231ss 0.5, 0.5, 1.5 = 1.7500001\n"
            "         inlined into solve_all, src/solver.c:500\n"
            "         called from step, /elsewhere/world.c:9\n"
            "  written at (bodies[1].y)\n"
            "    a  src/body.c:88 in move\n"
            "         called from step, src/world.c:12\n"
            "    b  not stored in this step\n");
}

TEST_F(OriginReport, TheTextSaysWhatDiffersFromTheHeadingAndCapsStacks) {
  origin.a->stack = {{"src/solver.c", 400, "solve"}};
  origin.tick = 39;
  origin.variable = "g_cache";
  origin.written_a.resize(9, {"deep.c", 1, "recurse"});
  origin.written_b = origin.written_a;
  EXPECT_THAT(details_of(finding),
              AllOf(HasSubstr("= 1.75\n         at src/solver.c:400 in solve\n    b  "),
                    HasSubstr("it ran in tick 39\n"), HasSubstr("held in the global g_cache\n"),
                    HasSubstr("both  src/body.c:88"), HasSubstr("and 3 more callers\n")));
  origin.tick = finding.tick;
  origin.system = StepName::parse("wind");
  EXPECT_THAT(details_of(finding), HasSubstr("it ran in system wind\n"));
}

TEST_F(OriginReport, AnEmptyPartPrintsNothing) {
  origin = {};
  EXPECT_EQ(details_of(finding), "");
  origin.notes = {"build b with -g"};
  EXPECT_EQ(details_of(finding), "  build b with -g\n");
  origin.objects = {here("src/solver.c")};
  EXPECT_THAT(details_of(finding), HasSubstr("b's object code for\n    src/solver.c\n"));
  EXPECT_THAT(annotation(), StartsWith("::error file=a.replay.jsonl,line=1,"));
  EXPECT_THAT(to_junit(results()), Not(HasSubstr("file=")));
}

TEST_F(OriginReport, NoReportStatesAGuessAsAFact) {
  const auto expect_everywhere = [&](const std::string& words) {
    for (const std::string& report :
         {details_of(finding), to_html(results()), junit("//failure/@message"), annotation()}) {
      EXPECT_THAT(report,
                  AllOf(HasSubstr(words), Not(HasSubstr("origin:")), Not(HasSubstr("d.c"))));
    }
  };
  origin.a = origin.b = std::nullopt;
  origin.written_a.clear();
  origin.is_certain = false;
  expect_everywhere("origin, not certain: probably src/solver.c:412");
  for (const char* file : {"b.c", "c.c", "d.c"}) origin.lines.push_back({{file, 1}, {"x"}, 1});
  expect_everywhere("origin, not certain: one of");
  expect_everywhere("c.c:1");
}

TEST_F(OriginReport, ADrawHasItsStacksAndIsCalledASymptom) {
  add_draw();
  origin.draw_b = {{"src/dice.c", 7, "roll"}, {"src/fight.c", 30, "attack"}};
  EXPECT_THAT(details_of(finding), Not(HasSubstr("symptom")));
  origin.is_draw_a_symptom = true;
  EXPECT_THAT(details_of(finding), HasSubstr("number 3 of this tick, only a symptom"));
  for (const std::string& report : {details_of(finding), to_html(results())}) {
    EXPECT_THAT(report, AllOf(HasSubstr("only a symptom"),
                              HasSubstr("drawn at\n    b  src/dice.c:7 in roll\n"
                                        "         called from attack, src/fight.c:30\n")));
  }
}

TEST_F(OriginReport, TheOriginWinsOverADrawIfItIsCertainOrTheDrawIsASymptom) {
  const auto expect_place = [&](const std::string& file, const std::string& line) {
    EXPECT_THAT(annotation(), StartsWith("::error file=" + file + ",line=" + line + ','));
    EXPECT_EQ(junit("//testcase/@file") + junit("//testcase/@line"), file + '\n' + line + '\n');
  };
  add_draw();
  expect_place("src/solver.c", "412");
  origin.is_certain = false;
  expect_place("src/dice.c", "7");
  origin.is_draw_a_symptom = true;
  expect_place("src/solver.c", "412");
  // No annotation can be shown in a system header.
  origin.lines[0].place = origin.b->stack[0] = {"/usr/include/c++/bits/stl_algo.h", 90};
  expect_place("src/solver.c", "500");
}

TEST_F(OriginReport, ThePageMarksTheLineAmongItsNeighbours) {
  EXPECT_THAT(to_html(results()),
              HasSubstr("<tr class=\"source\"><td>411</td><td>if (a &lt; b) {</td></tr>\n"
                        "<tr class=\"source first\"><td>&gt; 412</td>"
                        "<td>    vx += mass * impulse;</td></tr>\n"
                        "<tr class=\"source\"><td>413</td>"));
}

TEST_F(OriginReport, SourceStaysText) {
  const std::string odd = "</pre><script>\"\x1b[2J\xc2\x9b\xe9 \n::warning::%0A";
  origin.lines[0].excerpt[1] = odd + std::string(100'000, 'x');
  origin.lines[0].place.function = origin.cause = origin.variable = odd;
  origin.notes = origin.objects = {odd};
  for (const std::string& report :
       {details_of(finding), to_html(results()), junit("//failure"), annotation()}) {
    EXPECT_TRUE(is_utf8(report));
    EXPECT_LT(report.size(), 10'000U);
    EXPECT_THAT(report, AllOf(HasSubstr("xxx..."), Not(HasSubstr("\x1b")),
                              Not(HasSubstr("\xc2\x9b")), Not(HasSubstr("\n::"))));
  }
  EXPECT_THAT(to_html(results()), Not(HasSubstr("<script>")));
  EXPECT_THAT(annotation(), HasSubstr("::warning::%250A"));
  EXPECT_EQ(to_junit(merged(to_text(to_json(results())))), to_junit(results()));
}

TEST_F(OriginReport, ResultsMergeWithAnOriginAndWithoutTheKey) {
  EXPECT_EQ(to_html(merged(to_text(to_json(results())))), to_html(results()));
  finding.origin.reset();
  const std::string json = replaced(to_text(to_json(results())), R"(,"origin":null)", "");
  ASSERT_THAT(json, Not(HasSubstr("origin")));
  EXPECT_EQ(to_html(merged(json)), to_html(results()));
}

TEST_F(OriginReport, AHugeCountOfUlpsGivesWayToARelativeDifference) {
  finding.fields = {{"near", "0.1", "0.10000002", 2},
                    {"twice", "65.5", "131", 1ULL << 52},
                    {"opposite", "1.5e308", "-1.5e308", 1ULL << 63},
                    {"odd", "nan", "1", 123456}};
  for (const std::string& report : {details_of(finding), to_html(results())}) {
    EXPECT_THAT(report, AllOf(ContainsRegex("near[^\n]*2 ulps"),
                              ContainsRegex("twice[^\n]*relative difference 0.5"),
                              ContainsRegex("opposite[^\n]*relative difference 2"),
                              ContainsRegex("odd[^\n]*123456 ulps")));
  }
}

}  // namespace
}  // namespace reprise::testing
