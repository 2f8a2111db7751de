// False alarms, and whether a report says what is so.
#include "gate/camp.hpp"

namespace reprise::testing {
namespace {

using Messages = Camp;

TEST_F(Messages, ATableMadeOnceIsNoDesyncAndHidesNone) {
  record("table", "a");
  camp(0, "table", "verify .");
  EXPECT_THAT(camp(1, "table static", "verify . --check repeat"),
              HasSubstr("tick 9, system mishap  [repeat]"));
  EXPECT_THAT(camp(1, "global-dice", "verify . --check repeat"),
              HasSubstr("tick 1, system forage  [repeat]"));
  camp(1, "flaky-draw", "verify . -j 1 --check reload");
  EXPECT_THAT(diff(1, "table", "table negative-zero"), HasSubstr("tick 9, system mishap"));
}

TEST_F(Messages, AResultThatVariesBlamesNoOtherCheck) {
  for (int start = 0; start < 3; ++start) {
    scratch.write("runs", std::string(start, '\n'));
    const std::string report = camp(1, "flaky", "verify . -j 1");
    EXPECT_THAT(report, ContainsRegex("repeat +1 FAILED"));
    EXPECT_EQ(report.find("1 FAILED"), report.rfind("1 FAILED")) << report;
  }
}

TEST_F(Messages, AHintFitsTheEvidence) {
  EXPECT_THAT(diff(1, "", "negative-zero"),
              AllOf(HasSubstr("sign of a zero"), Not(HasSubstr("libm"))));
  EXPECT_THAT(diff(1, "", "greedy"), AllOf(HasSubstr("Build b: "), Not(HasSubstr("suspects"))));
}

TEST_F(Messages, ALineThatDrawsTwiceIsASuspectOnlyBetweenCompilers) {
  EXPECT_THAT(diff(1, "two-dice", "two-dice greedy"), Not(HasSubstr("suspects")));
  shell(0, R"(printf '%s\n' '#!/bin/sh' 'camp "$@" | sed "s/\"build\":\"/&Other /"' >other)");
  EXPECT_THAT(
      camp(1, "two-dice", "diff a.replay.jsonl camp \"env HABITS='two-dice greedy' sh other\""),
      HasSubstr("suspects"));
}

TEST_F(Messages, EveryReproduceLineRunsAsPrinted) {
  shell(0, "mkdir \"it's here\" && mv a.* \"it's here\"");
  for (const char* habit : {"greedy", "static", "unloadable", "hangs"}) {
    const std::string command = reproduce_in(camp(1, habit, "verify it* --timeout 1"));
    shell(1, std::string("export HABITS=") + habit + "; " + command);
  }
  shell(0, "mv it*/* .");
  EXPECT_THAT(shell(1, reproduce_in(diff(1, "hangs", "", "--timeout 1"))), HasSubstr("tick 9"));
}

TEST_F(Messages, ASimulationsTextStartsNoCiCommand) {
  for (const char* command :
       {"verify .", "run a.replay.jsonl", "bless .", "sweep camp --seeds 1 --ticks 9",
        "record camp --ticks 9 -o b.replay.jsonl"}) {
    const std::string output = camp(1, "throws", command);
    EXPECT_THAT(output, HasSubstr(":error::no"));
    EXPECT_THAT(output, Not(ContainsRegex("[\r\n] *::|##\\["))) << command;
  }
  EXPECT_THAT(shell(1, "HABITS=throws GITHUB_ACTIONS=true camp verify a.replay.jsonl"),
              HasSubstr("\n::error file=a.replay.jsonl"));
}

TEST_F(Messages, AFileInTheWrongFormIsRefusedWithTheCause) {
  camp(0, "", "trace a.replay.jsonl -o a.trace");
  shell(0, "iconv -t UTF-16 a.trace >wide && iconv -t UTF-16 a.replay.jsonl >wide.replay.jsonl");
  for (const char* command :
       {"diff a.trace wide", "diff wide a.trace", "check wide", "run wide.replay.jsonl",
        "record camp --ticks 1 --set ration=@wide -o b.replay.jsonl"}) {
    EXPECT_THAT(camp(2, "", command), HasSubstr("UTF-16")) << command;
  }
  scratch.write("pretty.replay.jsonl", "{\n  \"reprise\": 1,\n  \"sim\": \"camp\"\n}\n");
  EXPECT_THAT(camp(2, "", "run pretty.replay.jsonl"), HasSubstr("pretty-printed"));
  EXPECT_THAT(camp(2, "", "run a.golden"), HasSubstr("not a log: it is a golden"));
}

TEST_F(Messages, AFileThatIsNoneOfOursIsRefusedFromItsFirstBytes) {
  shell(0, "echo '{\"frames\":[' >json && echo RIFF >film && truncate -s 900M json film");
  for (const char* file : {"json", "film", "/dev/zero"}) {
    for (const char* command :
         {"run ", "verify ", "merge ", "shrink ", "run a.replay.jsonl --load "}) {
      EXPECT_THAT(shell(2, std::string("ulimit -d 200000; camp -j 1 ") + command + file),
                  HasSubstr(":1: not a "));
    }
  }
  EXPECT_THAT(camp(2, "", "check film"), HasSubstr("film: not a log, golden"));
}

}  // namespace
}  // namespace reprise::testing
