#include "adoption/programs.hpp"

namespace reprise::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class CGame : public WithPrograms {
 protected:
  // As "warren.c:12", for the first line of the source that has the text.
  std::string line_of(const std::string& source, const std::string& text) const {
    const std::string found =
        expect(0, "grep -nF '" + text + "' '" + source_path(source).string() + "'");
    return source + ":" + found.substr(0, found.find(':'));
  }
  std::string game_line(const std::string& file, const std::string& text) const {
    return line_of("harness/examples/warren/" + file, text);
  }
};

class Warren : public CGame {
 protected:
  void SetUp() override { expect(0, "warren record warren --bot --ticks 80 -o g.replay.jsonl"); }
};

TEST_F(Warren, PassesEveryCheckAndSkipsNone) {
  const std::string report = expect(0, "warren verify g.replay.jsonl --thorough");
  for (const std::string check :
       {"run", "fp-env", "finite", "invariants", "heap-fill", "stack-fill", "heap-layout", "repeat",
        "other-game", "observers", "local-settings", "rates", "workers", "autosave", "reload",
        "resume", "rollback", "catch-up", "golden"})
    EXPECT_THAT(report, ContainsRegex("\n  " + check + " +1 passed"));
#ifdef __GLIBC__  // The checks that stand in for the C library need it.
  EXPECT_THAT(report, Not(HasSubstr("skipped")));
#endif
}

TEST_F(Warren, HasNoFaultUnlessOneIsAskedFor) { expect(0, "faulty_warren verify g.replay.jsonl"); }

TEST_F(Warren, LocatesAGlobalDroppedFromTheSave) {
  expect(1, "FAULT=dropped faulty_warren verify g.replay.jsonl",
         {"system (reload)", "[reload]", "    dice ", "do not bring these fields back"});
}

TEST_F(Warren, LocatesAnExtraDraw) {
  expect(1, "FAULT=draw warren diff g.replay.jsonl faulty_warren",
         {"tick 37, system graze", game_line("warren.c", "graze(rabbit);")});
}

TEST_F(Warren, FindsAReadOfPoolMemoryThatWasNeverSet) {
  expect(1, "FAULT=unset faulty_warren verify g.replay.jsonl --check heap-fill",
         {"[heap-fill]", "].energy"});
}

TEST_F(Warren, NamesARabbitRemovedEarlyAndNotThoseBehindIt) {
  const std::string report =
      expect(1, "FAULT=early warren diff g.replay.jsonl faulty_warren", {"tick 37, system bury"});
  EXPECT_THAT(report, ContainsRegex("rabbits\\[id [0-9]+\\] +only in a"));
  EXPECT_THAT(report, Not(HasSubstr("].energy")));
}

#ifdef HAS_STEPPER
TEST_F(Warren, ListsTheGlobalsThatNothingCovers) {
  const std::string report = expect(0, "FAULT=unhashed faulty_warren verify g.replay.jsonl");
  EXPECT_THAT(report, ContainsRegex("neither hashed nor saved: .*g_meals"));
  EXPECT_THAT(report, Not(ContainsRegex("g_(day|dice|last_id|grass|rabbits|pool|camera)")));
  EXPECT_THAT(expect(0, "faulty_warren verify g.replay.jsonl"), Not(HasSubstr("g_meals")));
}
#endif

TEST_F(CGame, ASaveAndALoadAreEnoughForAVerdict) {
  const std::string program = "SAVE_ONLY=1 faulty_warren ";
  expect(0, program + "record warren --bot --ticks 60 -o s.replay.jsonl");
  expect(0, program + "verify s.replay.jsonl --require reload");
  expect(1, "FAULT=dropped " + program + "verify s.replay.jsonl --check reload", {"[reload]"});
  expect(1, program + "diff s.replay.jsonl faulty_warren 'env FAULT=value faulty_warren'",
         {"tick 37, system grow", "saved_bytes"});
}

#ifdef HAS_STEPPER
// The game fills a buffer of its own, and hands that over whole.
TEST_F(Warren, WithNoVisitAReportNamesTheSerializersLine) {
  expect(1, "SAVE_ONLY=1 warren diff g.replay.jsonl faulty_warren 'env FAULT=value faulty_warren'",
         {"the first differing byte was saved at", game_line("save.c", "put(&out, g_last_id")});
}
#endif

TEST_F(CGame, RefusesABadConfig) {
  const std::string record = "warren record warren --ticks 5 -o c.replay.jsonl --set ";
  expect(2, record + "rabits=3", {"rabits", "no such setting", "rabbits"});
  expect(2, record + "rabbits=many", {"rabbits"});
  expect(2, record + "rabbits=1000", {"cannot hold that many"});
  EXPECT_FALSE(exists(scratch / "c.replay.jsonl"));
  expect(0, record + "rabbits=3");
}

TEST_F(Warren, SaysWhatASimulationLacks) {
  const auto lacks = [&](const std::string& fault, const std::string& message) {
    expect(2, "FAULT=" + fault + " faulty_warren verify g.replay.jsonl", {"needs " + message});
  };
  expect(2, "FAULT=no-name faulty_warren verify g.replay.jsonl", {"a reprise_sim needs a name"});
  lacks("no-create", "create and tick");
  lacks("no-tick", "create and tick");
  lacks("no-apply", "apply for its bot");
  lacks("no-save", "both save and load");
  lacks("no-load", "both save and load");
  lacks("no-save SAVE_ONLY=1", "visit, or save and load");
  lacks("no-workers", "both set_workers and workers");
}

TEST_F(Warren, SaysHowAVisitIsUnbalanced) {
  const auto fails = [&](const std::string& fault, const std::string& message) {
    EXPECT_THAT(
        expect(2, "FAULT=visit-" + fault + " faulty_warren verify g.replay.jsonl", {message}),
        Not(HasSubstr("crashed")));
  };
  fails("extra-end", "ended a list or a group that it had not begun");
  fails("no-end", "began a list or a group, and did not end it");
  fails("no-list", "began an element outside a list");
  fails("no-element", "before it began an element");
  fails("odd-size", "odd as numbers of 3 bytes");
}

TEST_F(Warren, ASystemThatIsNotEndedEndsWithTheTick) {
  expect(0, "FAULT=unended-last faulty_warren verify g.replay.jsonl");
  expect(0, "FAULT=unended-first faulty_warren verify g.replay.jsonl");
}

class Assets : public CGame {
 protected:
  void SetUp() override {
    scratch.write("data/meadow", std::string(16, ' '));
    expect(0, "mkdir logs && warren record warren --bot --ticks 60 " + asset +
                  " -o logs/a.replay.jsonl");
  }

  const std::string asset = "--asset meadow=data/meadow";
};

TEST_F(Assets, ReachTheGameFromAnyFolder) {
  expect(0, "cd data && warren verify ../logs");
  expect(0, "warren record warren --bot --ticks 60 -o plain.replay.jsonl");
  EXPECT_NE(expect(0, "warren run logs/a.replay.jsonl 2>/dev/null | tail -n 1"),
            expect(0, "warren run plain.replay.jsonl 2>/dev/null | tail -n 1"));
}

TEST_F(Assets, AChangedFileIsReportedInPlaceOfTheValues) {
  scratch.write("data/meadow", std::string(16, '!'));
  EXPECT_THAT(expect(1, "warren verify logs", {"the asset meadow", "data/meadow"}),
              Not(ContainsRegex("grass|rabbits")));
  expect(0, "warren bless logs && warren verify logs");
}

TEST_F(Assets, AMissingFileIsNamed) {
  expect(2, "rm data/meadow && warren verify logs", {"data/meadow"});
  expect(2, "warren record warren --ticks 5 -o b.replay.jsonl " + asset, {"data/meadow"});
}

// The hashes would differ, or the log be refused, if the moved log had lost its meadow.
TEST_F(Assets, AreFoundByALogThatShrinkOrSweepWrote) {
  const std::string program = "FAULT=dropped faulty_warren ";
  expect(0, "mkdir -p far/away && " + program +
                "shrink logs/a.replay.jsonl --check reload -o far/away/s.replay.jsonl");
  expect(1, program + "sweep warren --seeds 1..1 --ticks 40 -o far/kept " + asset);
  for (const std::string folder : {"far/away", "far/kept"}) {
    const std::string verify = "verify --check reload " + folder;
    expect(1, program + verify, {"[reload]"});
    expect(0, "warren " + verify);
  }
  expect(0, "rm data/meadow");
  expect(2, "warren verify far/away", {"data/meadow"});
  expect(2, "warren verify far/kept", {"data/meadow"});
}

using CRecorder = CGame;

TEST_F(CRecorder, ItsLogReplaysToTheHashesThatThePlayerSaw) {
  expect(0, "warren_peer a 40 >live && warren bless a.replay.jsonl");
  for (const std::string tick : {"1", "17", "40"}) {
    const std::string live = expect(0, "sed -n " + tick + "p live");
    EXPECT_THAT(live, ContainsRegex("^[0-9a-f]{16}\n$"));
    expect(0, "warren run a.replay.jsonl --until " + tick, {live});
  }
  expect(0, "warren diff a.bundle", {"the replay reproduces what the player saw"});
}

TEST_F(CRecorder, SaysWhyItCouldNotOpenAndLetsTheGamePlayOn) {
  expect(1, "FAULT=config warren_peer a 2", {"0000000000000000\n0000000000000000\n", "the config"});
}

TEST_F(CRecorder, BundlesBlameADrawMadeBetweenTicks) {
  expect(0, "warren_peer a 37 && FAULT=stray warren_peer b 37");
  const std::string line = line_of("tests/c_api/peer.c", "ROLL(2)");
  expect(1, "warren diff a.bundle b.bundle", {"b drew between ticks 36 and 37, from the", line});
  expect(1, "warren diff b.bundle a.bundle", {"a drew between ticks 36 and 37, from the", line});
}

TEST_F(CRecorder, ARenderersOwnGeneratorIsNotBlamed) {
  expect(0,
         "warren_peer a 37 && FAULT=sparkle warren_peer b 37 && "
         "FAULT=sparkle-and-value warren_peer c 37");
  expect(0, "warren diff a.bundle b.bundle");
  for (const std::string other : {"a", "b"}) {
    EXPECT_THAT(
        expect(1, "warren diff c.bundle " + other + ".bundle", {"tick 37, system grow", "last_id"}),
        Not(ContainsRegex("between ticks|peer.c")));
  }
}

TEST_F(Warren, AloneAsAProjectInCPassesTheMatrixAndTheFuzzer) {
  expect(0, CMAKE_PROGRAM " --install '" REPRISE_BINARY_DIR "' --prefix package");
  expect(0, "cp -r '" + source_path("harness/examples/warren").string() + "' game");
  const auto build = [&](const std::string& folder, const std::string& options) {
    expect(0, CMAKE_PROGRAM
                  " -S game -G Ninja -DCMAKE_PREFIX_PATH=$PWD/package"
                  " '-DCMAKE_C_FLAGS=-pedantic -Wall -Wextra -Werror' -B " +
                  folder + " " + options + " && " CMAKE_PROGRAM " --build " + folder);
  };
  build("build", "");
  // With a C++ library other than the package's, clang would compile Reprise again.
  const std::string same_library = "-DCMAKE_CXX_FLAGS=--gcc-install-dir=" +
                                   expect(0, "printf %s $(dirname $(g++ -print-libgcc-file-name))");
  scratch.write(
      "reprise-matrix.json",
      R"({"builds":["gcc-O3",{"name":"clang","compiler":"clang++-19","flags":"-O2","cmake":[")" +
          same_library + R"("]}]})");
  EXPECT_THAT(expect(0, "build/warren matrix g.replay.jsonl"),
              ContainsRegex("\nclang [^\n]*the same"));
  expect(0, "build/matrix/clang/warren trace g.replay.jsonl --until 1", {"Clang C version"});

  build("fuzzed",
        "-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DREPRISE_BUILD_FUZZERS=ON " +
            same_library);
  const std::string summary = expect(0, "package/bin/reprise-fuzz fuzzed/warren --seconds-each 1");
  EXPECT_THAT(summary, ContainsRegex("warren-save [^\n]* 0\n"));
  EXPECT_THAT(summary, ContainsRegex("warren-input [^\n]* 0\n"));
}

}  // namespace
}  // namespace reprise::testing
