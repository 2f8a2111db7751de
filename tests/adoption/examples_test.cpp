#include "adoption/programs.hpp"

#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>

#include <algorithm>

namespace reprise::testing {
namespace {

using ::testing::ContainsRegex;

std::string legacy_source(const std::string& file) {
  return read_file(source_path("harness/examples/legacy/" + file), limits::data_file_bytes);
}

// Where the planted draw is made.
std::string worker_line() {
  const std::string text = legacy_source("game/game.cpp");
  const std::string before = text.substr(0, text.find("harvest(towns_[i]);"));
  return "game.cpp:" + std::to_string(1 + std::count(before.begin(), before.end(), '\n'));
}

class Legacy : public WithPrograms {
 protected:
  void SetUp() override { expect(0, "legacy record marches --bot --ticks 60 -o g.replay.jsonl"); }

  std::string last_line(const std::string& command) const {
    return expect(0, command + " >out 2>/dev/null && tail -n 1 out");
  }
};

TEST_F(Legacy, HasAShortAdapterAndOnlyADrawHookInTheGame) {
  const std::string adapter = legacy_source("adapter.hpp");
  EXPECT_LT(std::count(adapter.begin(), adapter.end(), '\n'), 100);
  const std::string game = source_path("harness/examples/legacy/game").string();
  EXPECT_EQ(expect(0, "cd '" + game + "' && grep -l reprise *"), "dice.hpp\n");
}

TEST_F(Legacy, PassesAHundredTimesOutOfAHundred) {
  expect(0,
         "for i in $(seq 100); do legacy verify g.replay.jsonl --require reload "
         "--require workers >out || { cat out; exit 1; }; done");
}

TEST_F(Legacy, LocatesAFieldDroppedFromTheSerializer) {
  expect(1, "FAULT=dropped faulty_legacy verify g.replay.jsonl",
         {"system (reload)", "[reload]", "].walls", "do not bring these fields back"});
}

TEST_F(Legacy, LocatesAnExtraDrawOnAWorker) {
  expect(1, "FAULT=draw legacy diff g.replay.jsonl faulty_legacy",
         {"tick 37, system harvest", "number 2 of stream 4", worker_line(), "towns[3].dice"});
}

TEST_F(Legacy, VerifyVariesTheWorkers) {
  expect(1, "FAULT=workers faulty_legacy verify g.replay.jsonl",
         {"tick 37, system harvest", "[workers]", "with 1 worker", worker_line()});
}

TEST_F(Legacy, ResumesFromItsOwnSave) {
  expect(0, "legacy run g.replay.jsonl --until 25 --save s.save.json");
  EXPECT_EQ(last_line("legacy run g.replay.jsonl --load s.save.json"),
            last_line("legacy run g.replay.jsonl"));
  expect(0, "legacy check g.replay.jsonl g.golden s.save.json", {"a save of marches"});
}

TEST_F(Legacy, ALogMayStartFromASave) {
  expect(0, "legacy run g.replay.jsonl --until 25 --save s.save.json");
  expect(0, "legacy record marches --load s.save.json --bot --ticks 40 -o late.replay.jsonl");
  expect(0, "legacy verify late.replay.jsonl --require reload");
  expect(1, "FAULT=draw legacy diff late.replay.jsonl faulty_legacy", {"tick 37", worker_line()});
}

TEST_F(Legacy, TracesCompareAsFiles) {
  const std::string trace = " trace g.replay.jsonl --from 30 --until 40 --steps";
  expect(0, "legacy" + trace + " >a.trace && FAULT=draw faulty_legacy" + trace + " >b.trace");
  expect(1, "legacy diff a.trace b.trace", {"tick 37, system harvest", worker_line()});
}

TEST_F(Legacy, BlessSaysWhatMovedAndRefusesAFault) {
  expect(1, "FAULT=dropped faulty_legacy bless g.replay.jsonl", {"[reload]"});
  expect(0, "FAULT=draw faulty_legacy bless g.replay.jsonl", {"draws"});
  expect(1, "legacy verify g.replay.jsonl", {"[golden]"});
}

TEST_F(Legacy, ShrinksALogOfOpaqueInputs) {
  expect(0,
         "FAULT=workers faulty_legacy shrink g.replay.jsonl --check workers -o small.replay.jsonl");
  EXPECT_THAT(scratch.read("small.replay.jsonl"), ContainsRegex("^[^\n]*\"ticks\":37[^\n]*\n$"));
}

TEST_F(Legacy, SweepsSeedsAndKeepsTheFailures) {
  expect(0, "legacy sweep marches --seeds 1..3 --ticks 50 -o clean");
  expect(1, "FAULT=workers faulty_legacy sweep marches --seeds 1..2 --ticks 50 -o kept",
         {"tick 37", "workers"});
  expect(1, "FAULT=workers faulty_legacy verify kept --check workers", {worker_line()});
}

TEST_F(Legacy, BisectsToTheCommit) {
  expect(0, R"(git init -q . && for name in first second draw; do
    printf '#!/bin/sh\nFAULT=%s exec faulty_legacy "$@"\n' $name >game.sh && git add game.sh &&
    git -c user.name=test -c user.email=test@example.invalid commit -qm "Set $name"; done)");
  expect(1,
         "legacy bisect g.replay.jsonl --good HEAD~2 --bad HEAD --program game "
         "--build 'cp game.sh game && chmod +x game'",
         {"Set draw", "tick 37, system harvest", worker_line()});
}

class Lockstep : public WithPrograms {
 protected:
  // Gives the two players' exit codes.
  std::string play(const std::string& fault) const {
    return expect(0, "mkfifo pipe; { legacy_peer 0 300 <pipe; echo $? >0; } | { FAULT=" + fault +
                         " faulty_peer 1 300 >pipe; echo $? >1; }; cat 0 1");
  }
};

TEST_F(Lockstep, APeerIsBuiltWithoutExceptionsOrRtti) {
  const std::string symbols = expect(0, "nm -C '" REPRISE_PEER_OBJECT "'", {"Recorder::dump"});
  EXPECT_THAT(symbols, Not(ContainsRegex("__gxx_personality|__cxa_throw|typeinfo")));
}

TEST_F(Lockstep, CleanPeersStayInStepAndTheirLogsReplay) {
  EXPECT_EQ(play("none"), "0\n0\n");
  EXPECT_EQ(scratch.read("player0.replay.jsonl"), scratch.read("player1.replay.jsonl"));
  EXPECT_FALSE(exists(scratch / "player0.bundle"));
  EXPECT_THAT(expect(0, "legacy bless player0.replay.jsonl"), Not(ContainsRegex("cut off")));
}

TEST_F(Lockstep, BundlesNameTheTickTheFieldAndTheDraw) {
  EXPECT_THAT(play("draw"), ContainsRegex("^1\n1\n.*out of sync on day 37"));
  // farm knows nothing of this game.
  expect(1, "farm diff player0.bundle player1.bundle",
         {"tick 37, system harvest", "towns[3].dice", "number 2 of stream 4", worker_line(),
          "Marches 1.0; ", " thread"});
  expect(0, "farm check player1.bundle", {"a bundle of marches at tick 37"});
}

TEST_F(Lockstep, AReplaySaysWhichPlayerSawSomethingElse) {
  play("value");
  expect(0, "legacy diff player0.bundle", {"the replay reproduces what the player saw"});
  expect(1, "legacy diff player1.bundle",
         {"tick 37", "towns[5].walls", "the replay does not reproduce what the player saw"});
  expect(0, "FAULT=value farm diff player1.bundle faulty_legacy", {"the replay reproduces"});
  expect(2, "farm diff player1.bundle", {"marches"});
}

#ifdef REPRISE_HAS_BOX2D
using Box2d = WithPrograms;

TEST_F(Box2d, RepeatsOnceItsCallsOfLibmAreAcceptedAndSaysWhatIsSkipped) {
  expect(0, "boxes record pile --bot --ticks 300 -o p.replay.jsonl");
#ifdef __GLIBC__
  expect(1, "boxes verify p.replay.jsonl", {"system step  [libm]"});
#endif
  expect(0, "cp " REPRISE_SOURCE_DIR "/harness/examples/box2d/reprise-known-failures.json .");
  expect(0, "boxes verify p.replay.jsonl", {"skipped (the simulation has no save)"});
}

TEST_F(Box2d, TheObviousSaveLosesState) {
  scratch.write("p.replay.jsonl", R"({"reprise":1,"sim":"saved-pile","seed":1,"ticks":300})");
  expect(1, "boxes verify p.replay.jsonl --check reload", {"system step", "[reload]", "boxes["});
}
#endif

}  // namespace
}  // namespace reprise::testing
