// Each of these once exited 0.
#include "gate/camp.hpp"

namespace reprise::testing {
namespace {

using FalsePass = Camp;

TEST_F(FalsePass, AReplayThatExitsBadlyAfterItsLastTickFailsAndShowsWhy) {
  const auto shows_it = AllOf(HasSubstr("exited with status 66"), HasSubstr("WARNING: data race"));
  EXPECT_THAT(camp(1, "complains-at-exit", "verify ."), shows_it);
  EXPECT_THAT(diff(1, "", "complains-at-exit"), shows_it);
  EXPECT_THAT(diff(1, "complains-at-exit", "complains-at-exit"), shows_it);
  EXPECT_THAT(camp(1, "complains-at-exit", "record camp --ticks 5 -o b.replay.jsonl"), shows_it);
  camp(1, "complains-at-exit", "bless a.replay.jsonl");
  camp(1, "complains-at-exit", "sweep camp --seeds 1 --ticks 2");
}

TEST_F(FalsePass, AStateWithNoFields) {
  for (const char* command : {"verify . --skip golden", "verify . --check finite", "bless .",
                              "record camp --ticks 5 -o b.replay.jsonl",
                              "sweep camp --seeds 1 --ticks 5", "diff a.replay.jsonl camp camp"}) {
    EXPECT_THAT(camp(2, "shows-nothing", command), HasSubstr("the state has no fields"));
  }
}

TEST_F(FalsePass, ChecksThatWereAllSkipped) {
  EXPECT_THAT(camp(2, "", "verify . --check workers --check rates --junit out.xml"),
              HasSubstr("nothing was compared: rates was skipped"));
  EXPECT_THAT(scratch.read("out.xml"), HasSubstr("<error "));
  camp(2, "", "sweep camp --seeds 1 --ticks 5 --check invariants");
  camp(0, "", "verify . --check workers --check repeat --check golden");
  camp(0, "", "verify . --check run");
}

TEST_F(FalsePass, OptionsThatLeaveNothingToCompare) {
  EXPECT_THAT(diff(2, "never-draws", "never-draws noisy", "--on draws"), HasSubstr("no draw"));
  EXPECT_THAT(camp(2, "", "verify . --shard 2/2"), HasSubstr("shard 2/2 has no work"));
  camp(0, "", "verify . --shard 2/2 --json 2.json");
  diff(2, "never-draws", "never-draws", "--on day --on draws");
  EXPECT_THAT(diff(2, "", "", "--on fod"), HasSubstr("did you mean \"food\""));
}

TEST_F(FalsePass, OptionsThatExcludeEachOtherAreNeverDropped) {
  camp(0, "",
       "trace a.replay.jsonl --samples 5 --only-samples -o a.trace && "
       "camp run a.replay.jsonl --save s.json");
  camp(0, "greedy", "trace a.replay.jsonl --samples 5 -o b.trace");
  record("", "other", 41);
  for (const char* command : {"verify . --check repeat --skip repeat",
                              "verify . --require reload --skip reload",
                              "verify . --skip run",
                              "verify . --check repeat --rate 7",
                              "bless . --skip golden",
                              "sweep camp --seeds 1 --require golden",
                              "shrink a.replay.jsonl camp camp --check reload",
                              "record camp --load s.json --seed 3 --ticks 1 -o b.replay.jsonl",
                              "run a.replay.jsonl --csv-rows 5",
                              "trace a.replay.jsonl --state-after forage",
                              "trace a.replay.jsonl --steps --samples 3",
                              "trace a.replay.jsonl --workers 3",
                              "diff a.replay.jsonl --rate-b 7",
                              "diff a.replay.jsonl camp camp --tolerance 1 --every-tick",
                              "diff a.replay.jsonl camp camp --tolerance 1 --on draws",
                              "diff a.trace a.trace --set-b ration=2",
                              "diff a.trace a.trace --every-tick",
                              "diff a.trace b.trace --tolerance 1",
                              "diff other.replay.jsonl a.trace a.trace",
                              "verify . --json same --junit same"}) {
    EXPECT_THAT(camp(2, "", command), HasSubstr("error: "));
  }
}

TEST_F(FalsePass, TracesThatWereNotComparedWhereTheyOverlap) {
  const auto compare = [&](int status, const std::string& a, const std::string& b) {
    return shell(status, "camp trace a.replay.jsonl -o a.trace " + a +
                             " && camp trace a.replay.jsonl -o b.trace " + b +
                             " && camp diff a.trace b.trace");
  };
  EXPECT_THAT(compare(2, "--samples 3", "--until 7"), HasSubstr("share no tick after the start"));
  compare(2, "--until 0", "--until 0");
  EXPECT_THAT(compare(2, "--samples 3", "--until 30"), HasSubstr("ends at tick 30"));
  EXPECT_THAT(compare(0, "", "--until 30"),
              AllOf(HasSubstr("30 ticks"), HasSubstr("goes on after tick 30")));
}

TEST_F(FalsePass, AMapEntryUnderATolerance) {
  for (const char* on : {"", "--on prices", "--on 'prices[]'", "--on 'prices[].value'"}) {
    EXPECT_THAT(diff(1, "map", "map dear", std::string("--tolerance 1e-6 ") + on),
                ContainsRegex("prices.salt .* relative difference 0.5"));
  }
  diff(0, "map", "map dear", "--tolerance 1e-6 --on 'prices[].key'");
  diff(0, "", "map", "--tolerance 1e-6");
}

TEST_F(FalsePass, AnAbsentFieldInThePlaceOfAValue) {
  EXPECT_THAT(diff(1, "sparse", "sparse dense"), ContainsRegex("tents.0..fire +only in b: -3"));
  for (const auto& [then, now] :
       {std::pair{"sparse", "sparse dense"}, {"sparse dense", "sparse"}}) {
    record(then, "a");
    EXPECT_THAT(camp(1, now, "verify . --check golden"), HasSubstr("values changed"));
  }
}

TEST_F(FalsePass, AGoldenAndATraceOfVersionOneWithAbsentFieldsStillAgree) {
  record("sparse", "a", 12);
  const std::string frozen = source_path("corpora/formats/v1/sparse").string();
  shell(0, "cp '" + frozen + ".golden' a.golden && touch -d yesterday a.golden");
  EXPECT_THAT(camp(0, "sparse", "verify ."), HasSubstr("which elements have tents[].fire"));
  camp(1, "sparse greedy", "verify . --check golden");
  camp(0, "sparse", "diff a.replay.jsonl '" + frozen + ".trace' camp");
  EXPECT_THAT(camp(0, "sparse", "bless ."), HasSubstr("the same, in the present format"));
  camp(1, "sparse dense", "verify . --check golden");
}

TEST_F(FalsePass, AFieldThatWasRenamedAndChangedIsNotLayoutOnly) {
  EXPECT_THAT(camp(1, "renamed", "verify . --check golden"), HasSubstr("layout only"));
  EXPECT_THAT(camp(1, "renamed greedy", "verify . --check golden"),
              AllOf(HasSubstr("fields were replaced"), Not(HasSubstr("layout only"))));
}

TEST_F(FalsePass, DrawsInAPlugInThatSharesNoSymbol) {
  shell(0, "cp '" RULES_1 "' rules.so");
  diff(0, "", "plug-in", "--on draws");
  EXPECT_THAT(diff(1, "never-draws", "plug-in"), HasSubstr("rules.cpp:"));
}

TEST_F(FalsePass, ALogBehindALinkOrAGoldenWithNone) {
  record("", "logs/b");
  record("greedy", "elsewhere/c");
  shell(0, "ln -s ../elsewhere logs/linked && ln -s . logs/loop && echo theirs >logs/other.golden");
  EXPECT_THAT(camp(1, "", "verify logs --check golden"), HasSubstr("2 logs: 1 ok, 1 failed"));
  shell(0, "rm elsewhere/c.replay.jsonl");
  EXPECT_THAT(camp(2, "", "verify logs"), HasSubstr("c.golden: this golden has no log"));
  shell(0, "rm -r elsewhere");
  EXPECT_THAT(camp(2, "", "verify logs"), HasSubstr("logs/linked: this link leads nowhere"));
}

TEST_F(FalsePass, ShardsWithOtherChecksLogsOrPrograms) {
  record("", "b");
  const auto merge_with = [&](int status, const std::string& second,
                              const std::string& options = {}) {
    return shell(status,
                 second + " --shard 2/2 --json 2.json && camp merge 1.json 2.json " + options);
  };
  camp(0, "", "verify . --shard 1/2 --json 1.json --skip libm --skip locale");
  const std::string verify = " verify . --skip locale --skip libm";
  merge_with(0, "camp" + verify + " --timeout 99");
  merge_with(2, "camp" + verify + " --skip reload");
  merge_with(2, "camp" + verify + " --thorough");
  shell(0, "cp -L bin/camp later && echo >>later");
  EXPECT_THAT(merge_with(2, "./later" + verify), HasSubstr("another program"));
  merge_with(0, "./later" + verify, "--mixed-builds");
  record("", "a", 41);
  merge_with(2, "camp" + verify);
}

TEST_F(FalsePass, AnOldReportAfterARunThatFailed) {
  const std::string reports = " --json r.json --junit=r.xml --html r.html";
  for (const char* command :
       {"verify absent", "verify . --check typo", "verify . --typo", "diff a.trace",
        "matrix absent", "imports", "sweep nosuch --seeds 1"}) {
    camp(0, "", "verify . --check golden" + reports);
    camp(2, "", command + reports);
    EXPECT_THAT(camp(2, "", "merge r.json"), HasSubstr("did not finish")) << command;
    EXPECT_THAT(scratch.read("r.xml"), HasSubstr("<error ")) << command;
    EXPECT_THAT(scratch.read("r.html"), Not(HasSubstr("all agree"))) << command;
  }
}

TEST_F(FalsePass, ASweepThatCarriesOnAfterTheGameChanged) {
  const auto sweep = [&](int status, const std::string& more = {}) {
    return camp(status, "plug-in reads-a-file " + more, "sweep camp --seeds 1..3 --ticks 12");
  };
  shell(0, "cp '" RULES_1 "' rules.so && echo hills >map.dat");
  sweep(0);
  EXPECT_THAT(sweep(0), HasSubstr("3 of 3 seeds were done"));
  for (const char* change : {"cp '" RULES_2 "' rules.so", "echo rivers >>map.dat"}) {
    shell(0, change);
    EXPECT_THAT(sweep(0), AllOf(HasSubstr("starting afresh"), Not(HasSubstr("were done"))));
  }
  EXPECT_THAT(sweep(1, "unloadable"), HasSubstr("0 ok, 3 failed"));
}

}  // namespace
}  // namespace reprise::testing
