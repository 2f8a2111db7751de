// No command replaces a file that holds anything but an earlier output of the same kind.
#include "gate/camp.hpp"

#include <regex>
#include <utility>

namespace reprise::testing {
namespace {

using LostFile = Camp;

const std::array<std::string, 6> writers{"verify a.replay.jsonl --check golden --json ",
                                         "verify a.replay.jsonl --check golden --junit ",
                                         "verify a.replay.jsonl --check golden --html ",
                                         "run a.replay.jsonl --csv ",
                                         "run a.replay.jsonl --save ",
                                         "trace a.replay.jsonl -o "};

// How long the checks took is all that differs between two reports of one run.
std::string without_times(const std::string& report) {
  return std::regex_replace(
      report, std::regex(R"(("seconds":| time=")[0-9.e-]+|"times":\{[^}]*\}|Time: [^\n]*)"), "$1");
}

TEST_F(LostFile, EachOutputReplacesItsOwnKindAndNothingElse) {
  std::vector<std::string> files{"a.replay.jsonl", "a.golden"};
  for (const char* text :
       {"dear all", R"({"runs":[{"reprise_results":1,"reprise_save":1}]})",
        "tick,note\n1,ask about this\n", "<?xml version=\"1.0\"?>\n<testsuites/>",
        R"({"reprise_results":99})", R"({"reprise_trace":99})", R"({"reprise_save":99})"}) {
    scratch.write(files.emplace_back("mine-" + std::to_string(files.size())), text);
  }
  const std::size_t first_output = files.size();
  for (const std::string& writer : writers) {
    const std::string& file = files.emplace_back("out-" + std::to_string(files.size()));
    scratch.write(file, "");
    camp(0, "", writer + file);
  }
  for (std::size_t file = 0; file < files.size(); ++file) {
    std::string before = scratch.read(files[file]);
    shell(0, "ln -sf " + files[file] + " link");
    for (std::size_t writer = 0; writer < writers.size(); ++writer) {
      for (const std::string& name : {files[file], std::string("link")}) {
        const bool is_its_own = file == first_output + writer;
        camp(is_its_own ? 0 : 2, "", writers[writer] + name);
        if (is_its_own) {
          const std::string replaced = std::exchange(before, scratch.read(files[file]));
          ASSERT_EQ(without_times(before), without_times(replaced)) << writers[writer];
          continue;
        }
        ASSERT_EQ(scratch.read(files[file]), before) << writers[writer] << files[file];
      }
    }
  }
  EXPECT_THAT(shell(0, "ls"), Not(HasSubstr(".bad-")));
}

TEST_F(LostFile, AStreamIsStillWrittenTo) {
  EXPECT_THAT(shell(0, "echo before; camp run a.replay.jsonl --until 1 --csv /dev/stdout | cat"),
              HasSubstr("before\ntick,day\n0,0\n1,1\n"));
}

TEST_F(LostFile, RecordAndBlessKeepAGoldenThatIsNotOursOrIsFromALaterFormat) {
  for (const char* text : {"mine", R"({"reprise_golden":99})"}) {
    scratch.write("a.golden", text);
    const std::string log = scratch.read("a.replay.jsonl");
    EXPECT_THAT(camp(2, "", "bless a.replay.jsonl"), HasSubstr("not overwritten"));
    camp(2, "", "record camp --ticks 3 --force -o a.replay.jsonl");
    EXPECT_EQ(scratch.read("a.golden"), text);
    EXPECT_EQ(scratch.read("a.replay.jsonl"), log);
  }
  scratch.write("a.golden", "<<<<<<< HEAD\n{\"reprise_golden\":1}\n=======\n");
  EXPECT_THAT(camp(0, "", "bless a.replay.jsonl"),
              HasSubstr("replaces one that could not be read"));
}

TEST_F(LostFile, NoOutputReplacesAnInput) {
  camp(0, "", "verify . --check golden --json r.json");
  camp(2, "", "merge r.json --json ./r.json");
  camp(0, "", "merge r.json");
  camp(0, "",
       "run a.replay.jsonl --save s.json && camp record camp --load s.json --ticks 2 -o "
       "b.replay.jsonl");
  EXPECT_THAT(camp(2, "", "run b.replay.jsonl --save s.json"), HasSubstr("starts from it"));
}

TEST_F(LostFile, AGameThatChangesFolderMovesNoOutput) {
  for (const char* name : {"b.replay.jsonl", "b.golden", "s.json", "t.csv", "t.trace"}) {
    scratch.write(std::string("assets/") + name, "an asset");
  }
  const std::string before = shell(0, "cksum assets/*");
  record("moves", "b");
  camp(0, "moves", "run b.replay.jsonl --save s.json --csv t.csv");
  camp(0, "moves", "trace b.replay.jsonl -o t.trace");
  camp(0, "moves", "check b.replay.jsonl b.golden s.json t.trace");
  camp(0, "moves", "sweep camp --seeds 1 --ticks 5");
  EXPECT_EQ(shell(0, "cksum assets/*"), before);
}

TEST_F(LostFile, KeptStatesGoBesideWhatIsThere) {
  scratch.write("kept/tick-1-a.state.json", "mine");
  EXPECT_THAT(diff(1, "", "greedy", "--keep kept"), HasSubstr("tick-1-a-2.state.json"));
  EXPECT_EQ(scratch.read("kept/tick-1-a.state.json"), "mine");
}

TEST_F(LostFile, SavingLoadsNothingInTheGamesOwnProcess) {
  camp(0, "", "run a.replay.jsonl --until 5 --save s.json");
  shell(0,
        "HABITS=counts-loads camp run a.replay.jsonl --save s.json --csv t.csv & wait $! && "
        "test ! -e loads-by-$! && ls loads-by-*");
  EXPECT_THAT(scratch.read("t.csv"), ::testing::EndsWith("40,40\n"));

  const std::string save = scratch.read("s.json");
  EXPECT_THAT(camp(2, "unloadable", "run a.replay.jsonl --save s.json"),
              HasSubstr("could not be loaded again: s.json: there is no such day"));
  EXPECT_EQ(scratch.read("s.json"), save);
}

TEST_F(LostFile, TheCatchUpCheckDoesNotDisturbAGameThatKeepsGlobals) {
  camp(0, "", "verify . --require catch-up --thorough");
}

TEST_F(LostFile, SweepsLeaveEachOtherAlone) {
  const std::string sweep = "camp sweep camp --ticks 12 --seeds ";
  shell(0, sweep + "1..6 & first=$!; " + sweep + "1..6 --set ration=2 & second=$!; " + sweep +
               "7..12 && wait $first && wait $second && " + sweep + "1 --skip libm");
  EXPECT_THAT(shell(0, sweep + "1..12"), HasSubstr("12 of 12 seeds were done"));
  EXPECT_THAT(shell(0, sweep + "1..6 --set ration=2"), HasSubstr("6 of 6 seeds were done"));
}

}  // namespace
}  // namespace reprise::testing
