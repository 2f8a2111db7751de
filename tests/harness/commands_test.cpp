#include "harness/town.hpp"

namespace reprise::testing {
namespace {

using Gate = Town;
using Commands = Town;

TEST_F(Gate, FailsOnOneFlippedBitAndNamesTheIntervalAndField) {
  const CheckResult failure = verify("flipped-bit");
  EXPECT_EQ(failure.check, "golden");
  EXPECT_THAT(report, AllOf(HasSubstr("ticks 41 to 48"), HasSubstr("values changed")));
  EXPECT_THAT(failure.finding->paths, ::testing::Contains("total"));
}

TEST_F(Gate, FailsOnOneExtraDrawAndNamesTheSystem) {
  verify("added-draw");
  EXPECT_THAT(report, AllOf(HasSubstr("ticks 41 to 48"), HasSubstr("draws changed"),
                            HasSubstr("draw counts moved in events (80 -> 86)")));
}

TEST_F(Gate, FailsOnAnInputThatIsNowRefused) {
  verify("refusal");
  EXPECT_THAT(report, AllOf(HasSubstr("now refused, first at line"), HasSubstr("worn out")));
}

TEST_F(Gate, TellsAnEditedLogFromAChangedSimulation) {
  scratch.expect(0, "sed -i 's/\"seed\":7/\"seed\":7e0/; s/:/: /g; s/$/\\r/' town.replay.jsonl");
  scratch.expect(0, PLANTED " verify .");
  scratch.expect(0, "sed -i 2d town.replay.jsonl");
  EXPECT_THAT(scratch.expect(1, PLANTED " verify ."),
              AllOf(HasSubstr("the log was edited"), HasSubstr("bless"), Not(HasSubstr("bisect"))));
}

TEST_F(Gate, ComparingNothingIsNeverAPass) {
  const auto error_after = [&](const std::string& change) {
    return scratch.expect(2, change + " && " PLANTED " verify .");
  };
  EXPECT_THAT(error_after("sed -i 50d town.golden"), HasSubstr("the golden is cut"));
  EXPECT_THAT(error_after("sed -i '60,$d' town.golden"), HasSubstr("cut short"));
  EXPECT_THAT(error_after("truncate -s -9 town.golden"), HasSubstr("town.golden:59"));
  EXPECT_THAT(error_after("rm town.golden"), HasSubstr("the golden is missing"));
  EXPECT_THAT(error_after("mkdir empty && cd empty"), HasSubstr("no logs"));
}

TEST_F(Gate, ShowsASkippedCheckAndCanRequireIt) {
  EXPECT_THAT(scratch.expect(0, PLANTED " verify ."),
              HasSubstr("1 skipped (the simulation has no advance)"));
  EXPECT_THAT(scratch.expect(1, PLANTED " verify . --require catch-up"), HasSubstr("required"));
  EXPECT_THAT(scratch.expect(2, PLANTED " verify . --require relaod"), HasSubstr("\"reload\"?"));
}

TEST_F(Commands, BlessSaysWhatMovedAndRefusesALogThatFailsACheck) {
  const std::string golden = scratch.read("town.golden");
  EXPECT_THAT(scratch.expect(0, PLANTED " bless ."), HasSubstr("1 unchanged"));
  EXPECT_THAT(scratch.expect(1, with("unsaved") + " bless ."), HasSubstr("1 refused"));
  EXPECT_EQ(scratch.read("town.golden"), golden);
  EXPECT_THAT(scratch.expect(0, with("added-draw") + " bless ."), HasSubstr("draws changed"));
  scratch.expect(0, with("added-draw") + " verify .");
  scratch.expect(0, "rm town.golden && " PLANTED " bless .");
  EXPECT_EQ(scratch.read("town.golden"), golden);
}

TEST_F(Commands, RunEndsInOneHashAtAnyRateAndAcrossASave) {
  const std::string run = PLANTED " run town.replay.jsonl ";
  const std::string hash = scratch.expect(0, run);
  EXPECT_THAT(scratch.read("town.golden"),
              HasSubstr("\"tick\":1000,\"hash\":\"" + hash.substr(0, 16)));
  EXPECT_EQ(scratch.expect(0, run + "--rate 1/3"), hash);
  EXPECT_NE(scratch.expect(0, run + "--until 333 --save s.json"), hash);
  EXPECT_EQ(scratch.expect(0, run + "--load s.json"), hash);
  EXPECT_THAT(scratch.expect(2, run + "--until 1001"), HasSubstr("the log ends at tick 1000"));
}

TEST_F(Commands, RecordKeepsAnExistingLogAndWritesNothingForABadConfig) {
  EXPECT_THAT(scratch.expect(2, PLANTED " record town --ticks 5 -o town.replay.jsonl"),
              HasSubstr("--force"));
  EXPECT_THAT(scratch.expect(2, PLANTED " record town --ticks 5 --set wag=2 -o new.replay.jsonl"),
              HasSubstr("did you mean \"wage\""));
  EXPECT_FALSE(std::filesystem::exists(scratch / "new.replay.jsonl"));
}

TEST_F(Commands, ABadLogIsRefusedWithItsLine) {
  const auto error_for = [&](const std::string& lines) {
    scratch.write("bad.replay.jsonl", R"({"reprise":1,"sim":"town","seed":1,"ticks":9})" + lines);
    return scratch.expect(2, PLANTED " run bad.replay.jsonl");
  };
  const auto turn = [](const std::string& tick, const std::string& key = "1") {
    return "\n{\"tick\":" + tick + R"(,"input":{"key":)" + key + "}}";
  };
  EXPECT_THAT(error_for(turn("3") + turn("2")),
              HasSubstr("bad.replay.jsonl:3: tick: tick 2 comes"));
  EXPECT_THAT(error_for(turn("10")), HasSubstr(":2: tick: tick 10 is after the last"));
  EXPECT_THAT(error_for(turn("0")), HasSubstr("ticks count from 1"));
  EXPECT_THAT(error_for(turn("1", "-1")), HasSubstr(":2: input.key: expected a whole number"));
}

TEST_F(Commands, DiffGivesUlpsASuggestionAndBothStates) {
  const Finding finding = diff("flipped-bit", "--keep states");
  EXPECT_EQ(finding.tick, fault_tick);
  EXPECT_EQ(finding.system.text, "rare");
  ASSERT_EQ(finding.fields.size(), 2U);
  EXPECT_EQ(finding.fields[0].path, "wells[5]");
  EXPECT_EQ(finding.fields[0].ulps, 1U);
  EXPECT_THAT(report, HasSubstr("1 ulp, same draws: a changed formula"));
  EXPECT_THAT(scratch.read("states/tick-43-a.state.json"), HasSubstr(finding.fields[0].a));
  EXPECT_THAT(scratch.read("states/tick-43-b.state.json"), HasSubstr(finding.fields[0].b));
  scratch.expect(
      0, PLANTED " diff town.replay.jsonl " PLANTED " '" + with("flipped-bit") + "' --on draws");
}

TEST_F(Commands, DiffFindsADifferenceThatHeals) {
  EXPECT_EQ(diff("heals").tick, fault_tick);
  EXPECT_EQ(diff("heals", "--every-tick").tick, fault_tick);
}

TEST_F(Commands, DiffComparesConfigsAndRatesOfOneBuild) {
  const std::string wages = with("") + " diff town.replay.jsonl --set-b wage=1.000000001 ";
  EXPECT_EQ(failure_of(wages).finding->system.text, "market");
  scratch.expect(0, wages + "--tolerance 1e-6");
  EXPECT_EQ(failure_of(wages + "--tolerance 1e-10").finding->fields.at(0).path, "price");
  EXPECT_EQ(failure_of(with("frame-draws") + " diff town.replay.jsonl --rate-b 7").finding->tick,
            49U);
}

TEST_F(Commands, DiffNamesASideThatStopsAndRefusesOneThatIsNoBuild) {
  EXPECT_THAT(diff("crash").cause.text, HasSubstr("b crashed"));
  EXPECT_THAT(scratch.expect(2, PLANTED " diff town.replay.jsonl " PLANTED " true"),
              HasSubstr("gave no trace"));
  EXPECT_THAT(scratch.expect(2, PLANTED " diff town.replay.jsonl " PLANTED " ./absent"),
              HasSubstr("no such program"));
}

TEST_F(Commands, TwoTraceFilesCompareWithNoBuildAtHand) {
  const auto compare = [&](const std::string& options) {
    const std::string trace = " trace town.replay.jsonl " + options;
    scratch.expect(0,
                   PLANTED + trace + " > a.trace && " + with("added-draw") + trace + " > b.trace");
    return *failure_of("TMPDIR=. " REPRISE " diff a.trace b.trace").finding;
  };
  compare("");
  EXPECT_THAT(report, AllOf(HasSubstr("ticks 41 to 48"), HasSubstr("--from 40 --until 48")));
  EXPECT_EQ(compare("--from 40 --until 48 --steps --state").system.text, "events");
  EXPECT_THAT(report, HasSubstr(line_marked("extra draw")));
}

TEST_F(Commands, ShrinkCutsTenThousandInputsToTheTwoThatMatter) {
  std::string log = "{\"reprise\":1,\"sim\":\"town\",\"seed\":1,\"ticks\":3000}\n";
  for (int i = 0; i < 10'000; ++i) {
    const int key = i == 1234 ? 7777 : i == 9001 ? 8888 : i % 100;
    log += "{\"tick\":" + std::to_string(1 + i / 4) + R"(,"input":{"key":)" + std::to_string(key) +
           "}}\n";
  }
  scratch.write("long.replay.jsonl", log);
  const std::string smallest =
      "{\"reprise\":1,\"sim\":\"town\",\"seed\":1,\"ticks\":1}\n"
      "{\"tick\":1,\"input\":{\"key\":7777}}\n{\"tick\":1,\"input\":{\"key\":8888}}\n";
  scratch.expect(0, with("two-keys") + " shrink long.replay.jsonl");
  EXPECT_EQ(scratch.read("long.shrunk.replay.jsonl"), smallest);
  scratch.expect(0, PLANTED " shrink long.replay.jsonl -o pair.replay.jsonl " PLANTED " '" +
                        with("two-keys") + "'");
  EXPECT_EQ(scratch.read("pair.replay.jsonl"), smallest);
  EXPECT_THAT(scratch.expect(2, PLANTED " shrink town.replay.jsonl"),
              HasSubstr("nothing to shrink"));
}

TEST_F(Commands, BreakAtStopsInTheDebuggerInsideTheTick) {
  const std::string run = PLANTED " run town.replay.jsonl --break-at ";
  EXPECT_THAT(scratch.run("gdb -nx -batch -ex run -ex backtrace --args " + run + "43:rare").output,
              AllOf(HasSubstr("SIGTRAP"), HasSubstr("planted.cpp")));
  EXPECT_THAT(scratch.expect(2, run + "42:rare"), HasSubstr("ran weather, events, market"));
}

TEST_F(Commands, UsersTextStaysTextInHtmlXmlAndCsv) {
  diff("added-draw", "--html diff.html");
  EXPECT_THAT(scratch.read("diff.html"),
              AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script")), HasSubstr("<polyline"),
                    HasSubstr("How the difference spreads"), HasSubstr(line_marked("extra draw"))));
  verify("throw", "--junit results.xml --html verify.html");
  EXPECT_THAT(scratch.expect(0, "xmllint --xpath 'string(//failure)' results.xml"),
              HasSubstr("<b>out of luck</b>"));
  EXPECT_THAT(scratch.read("verify.html"), Not(HasSubstr("<b>")));
  scratch.expect(0, PLANTED " run town.replay.jsonl --until 1 --csv series.csv");
  EXPECT_THAT(scratch.read("series.csv"),
              ::testing::StartsWith(
                  "tick,price,\"'=cmd|'<script>alert(1)</script>', \"\"x\"\"\"\n0,1,1\n1,"));
}

}  // namespace
}  // namespace reprise::testing
