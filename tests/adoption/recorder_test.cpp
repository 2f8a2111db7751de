#include "adoption/programs.hpp"

#include <reprise/base/rng.hpp>
#include <reprise/formats/bundle.hpp>
#include <reprise/recorder.hpp>

#include <malloc.h>

#include <csignal>
#include <list>
#include <thread>
#include <unordered_map>

namespace reprise::testing {
namespace {

using ::testing::HasSubstr;

// The farm example as a game with a loop of its own, so that the farm program can replay it.
struct Farm {
  Rng rng{7};
  std::vector<double> grain = std::vector<double>(64, 1.0);
};
BOOST_DESCRIBE_STRUCT(Farm, (), (rng, grain))

struct Sow {
  std::uint32_t plot;
  double amount;
};
BOOST_DESCRIBE_STRUCT(Sow, (), (plot, amount))

struct Player {
  explicit Player(const RecorderOptions& options, Farm start = {})
      : farm(std::move(start)), recorder(options, [&](Visitor& state) { state.whole(farm); }) {}

  void sow(const Sow& input) {
    recorder.input(input);
    farm.grain[input.plot] += input.amount;
  }

  void play_until(std::uint64_t last) {
    while (recorder.tick() < last) {
      if (recorder.tick() % 10 == 4) sow({3, 2.5});
      Tick tick = recorder.begin_tick();
      const auto weather = [&] {
        for (double& grain : farm.grain) grain *= 0.9 + 0.2 * farm.rng.unit();
      };
      names_systems ? tick.system("weather", weather) : weather();
      if (extra) extra(tick);
      recorder.end_tick();
    }
  }

  Farm farm;
  Recorder recorder;
  bool names_systems = true;
  std::function<void(Tick&)> extra;
};

class Recording : public WithPrograms {
 protected:
  RecorderOptions options() const {
    RecorderOptions copy = usual;
    copy.log = scratch / "game.replay.jsonl";
    return copy;
  }

  // Writes a.bundle and b.bundle. Only b runs `fault`, at the end of that tick.
  void play_both(std::uint64_t fault_tick, std::uint64_t last,
                 const std::function<void(Farm&, Tick&)>& fault) const {
    Player a(options());
    Player b(options());
    b.extra = [&](Tick& tick) {
      if (tick.number() == fault_tick) fault(b.farm, tick);
    };
    a.play_until(last);
    b.play_until(last + 3);
    ASSERT_TRUE(a.recorder.dump(scratch / "a.bundle") && b.recorder.dump(scratch / "b.bundle"));
  }

  static void spoil(Farm& farm, Tick&) { farm.grain[9] = 0.25; }

  RecorderOptions usual{.sim = "farm", .seed = 7};
};

TEST_F(Recording, LiveHashesAreThoseOfAReplay) {
  Player player(options());
  player.play_until(200);
  expect(0, "farm run game.replay.jsonl --until 150", {to_string(*player.recorder.hash_at(150))});
  EXPECT_FALSE(player.recorder.hash_at(72));
  EXPECT_TRUE(player.recorder.hash_at(73));
  EXPECT_FALSE(player.recorder.hash_at(201));
}

TEST_F(Recording, ACrashLosesNoInputAndTheCutLogSaysSo) {
  const auto crash = [&] {
    Player player(options());
    player.play_until(50);
    player.sow({60, 8});
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(crash(), ::testing::KilledBySignal(SIGKILL), "");
  const std::string log = scratch.read("game.replay.jsonl");
  Player whole(options());  // As when the game starts again.
  whole.play_until(50);
  whole.sow({60, 8});
  whole.play_until(51);
  EXPECT_EQ(whole.recorder.log_path().filename(), "game-2.replay.jsonl");
  expect(0, "farm run game.replay.jsonl",
         {"cut off", "last whole line, tick 51", to_string(*whole.recorder.hash_at(51))});

  const std::size_t last_line = log.rfind('\n', log.size() - 2) + 1;
  for (std::size_t length = last_line; length < log.size() - 1; ++length) {
    scratch.write("cut.replay.jsonl", log.substr(0, length));
    expect(0, "farm run cut.replay.jsonl",
           {"last whole line, tick 45", to_string(*whole.recorder.hash_at(45))});
  }
  expect(0, "farm check cut.replay.jsonl", {"cut off"});
  expect(0, "farm verify cut.replay.jsonl --skip golden", {"cut off"});
}

TEST_F(Recording, AFailureIsReportedAndTheGameGoesOn) {
  usual.log = scratch / "missing/game.replay.jsonl";
  Player player(usual);
  EXPECT_THAT(std::string(player.recorder.error()), HasSubstr("game.replay.jsonl: cannot be"));
  player.play_until(20);
  EXPECT_FALSE(player.recorder.dump(scratch / "missing/a.bundle"));
  ASSERT_TRUE(player.recorder.dump(scratch / "a.bundle"));
  expect(0, "farm diff a.bundle a.bundle", {"the same in 21 comparisons"});
  expect(2, "farm diff a.bundle", {"no log to replay", "cannot be written"});

  Recorder throwing(options(), [](Visitor&) { throw Error("no state"); });
  throwing.input(1);
  EXPECT_EQ(throwing.begin_tick().number(), 1U);
  EXPECT_FALSE(throwing.end_tick());
  EXPECT_EQ(throwing.error(), "no state");
}

TEST_F(Recording, MemoryDoesNotGrow) {
  Player player(options());
  player.play_until(2000);
  const std::size_t before = mallinfo2().uordblks;
  player.play_until(20'000);
  EXPECT_LE(mallinfo2().uordblks, before);
}

TEST_F(Recording, ASmallRingKeepsTheNewest) {
  usual.ring_bytes = 64 << 10;
  play_both(998, 1000, spoil);
  const Bundle bundle = parse_bundle({scratch.read("a.bundle"), "a.bundle"});
  EXPECT_TRUE(bundle.trace.find(880)->state.empty());
  EXPECT_TRUE(bundle.trace.find(990)->steps.empty());
  EXPECT_FALSE(bundle.trace.find(999)->steps.empty());
  expect(1, "farm diff a.bundle b.bundle", {"tick 998", "grain[9]", "0.25"});
  expect(0, "farm diff a.bundle");
}

TEST_F(Recording, ADesyncOlderThanTheRingIsBounded) {
  play_both(403, 1000, spoil);
  expect(1, "farm diff a.bundle b.bundle", {"ticks 401 to 404", "only hashes go back this far"});
  expect(1, "farm diff b.bundle", {"ticks 401 to 404", "does not reproduce"});
}

TEST_F(Recording, AnIntervalIsNotClaimedAsATick) {
  usual.hash_every = 20;
  play_both(45, 70, spoil);
  expect(1, "farm diff a.bundle b.bundle", {"ticks 41 to 60", "grain[9]"});
  expect(0, "farm diff a.bundle");
}

TEST_F(Recording, DrawsAreExactBetweenHashes) {
  usual.hash_every = 20;
  play_both(45, 70, [](Farm& farm, Tick&) { farm.rng.next(); });
  expect(1, "farm diff a.bundle b.bundle",
         {"tick 45, system (after weather)", "recorder_test.cpp:", "the same, at tick 40", "rng"});
}

TEST_F(Recording, HashingSystemsNamesOneThatDoesNotDraw) {
  usual.hash_systems = true;
  play_both(145, 150,
            [](Farm& farm, Tick& tick) { tick.system("pests", [&] { spoil(farm, tick); }); });
  expect(1, "farm diff a.bundle b.bundle", {"tick 145, system pests", "grain[9]"});
  expect(1, "farm diff b.bundle", {"tick 145, system pests", "grain[9]"});
  expect(0, "farm diff a.bundle");
}

TEST_F(Recording, ALoopThatNamesNoSystemsStillCompares) {
  Player player(options());
  player.names_systems = false;
  player.play_until(30);
  ASSERT_TRUE(player.recorder.dump(scratch / "a.bundle"));
  expect(0, "farm diff a.bundle");
  player.extra = [&](Tick&) { player.farm.rng.next(); };
  player.play_until(31);
  ASSERT_TRUE(player.recorder.dump(scratch / "a.bundle"));
  expect(1, "farm diff a-latest.bundle", {"tick 31", "number 65 of this tick"});
}

TEST_F(Recording, AGameThatDumpsOnEveryTickAfterADesyncKeepsTheFirstBundle) {
  usual.ring_ticks = 8;
  Player a(options());
  Player b(options());
  b.extra = [&](Tick& tick) {
    if (tick.number() == 12) tick.system("pests", [&] { b.farm.rng.next(); });
  };
  for (std::uint64_t tick = 12; tick <= 40; ++tick) {
    a.play_until(tick);
    b.play_until(tick);
    ASSERT_TRUE(a.recorder.dump(scratch / "a.bundle") && b.recorder.dump(scratch / "b.bundle"));
  }
  expect(1, "farm diff a.bundle b.bundle", {"tick 12, system pests"});
  expect(0, "farm check a-latest.bundle", {"at tick 40"});
  EXPECT_EQ(scratch.expect(0, "ls *.bundle | wc -l"), "4\n");
}

TEST_F(Recording, ADumpReplacesNoOtherFile) {
  Player player(options());
  player.play_until(3);
  const std::string log = scratch.read("game.replay.jsonl");
  EXPECT_FALSE(player.recorder.dump(player.recorder.log_path()));
  EXPECT_THAT(std::string(player.recorder.error()), ::testing::HasSubstr("it is a log"));
  EXPECT_EQ(scratch.read("game.replay.jsonl"), log);
}

TEST_F(Recording, TheRingReadsBackTuplesOfReferences) {
  std::array<double, 6> numbers{1, 2, 3, 4, 5, 6};
  const std::vector<std::tuple<double&, double&>> pairs{std::tie(numbers[5], numbers[0]),
                                                        std::tie(numbers[1], numbers[3])};
  Recorder recorder(options(), [&](Visitor& state) { state.field("pairs", pairs); });
  ASSERT_TRUE(recorder.dump(scratch / "a.bundle"));
  const Bundle bundle = parse_bundle({scratch.read("a.bundle"), "a.bundle"});
  EXPECT_EQ(bundle.trace.samples.back().state.text.whole(),
            R"({"pairs":[{"0":6,"1":1},{"0":2,"1":4}]})");
}

TEST_F(Recording, KeyedDrawsFromThreadsCompareInAnyOrder) {
  for (const std::uint64_t side : {0U, 1U}) {
    Player player(options());
    player.extra = [&](Tick& tick) {
      const auto draw_half = [&](std::uint64_t half) {
        for (std::uint64_t i = half; i < 1000; i += 2) report_draw(i, DrawKey{i % 5});
        if (side == 1 && half == 1 && tick.number() == 9) report_draw(5000, DrawKey{3});
      };
      std::thread worker(draw_half, side);
      draw_half(1 - side);
      worker.join();
    };
    player.play_until(10);
    ASSERT_TRUE(player.recorder.dump(scratch / (std::to_string(side) + ".bundle")));
  }
  expect(1, "farm diff 0.bundle 1.bundle", {"tick 9", "key 3", "b draws 1 more"});
}

TEST_F(Recording, ALateJoinerStartsFromASaveAndALostInputIsNamed) {
  Player host(options());
  host.play_until(33);
  usual.start = {33, to_json(host.farm)};
  Player joiner(options(), host.farm);
  host.play_until(40);
  host.sow({1, 4});
  host.play_until(50);
  joiner.play_until(50);
  ASSERT_TRUE(host.recorder.dump(scratch / "a.bundle"));
  ASSERT_TRUE(joiner.recorder.dump(scratch / "b.bundle"));
  expect(0, "farm run game-2.replay.jsonl", {to_string(*joiner.recorder.hash_at(45))});
  expect(0, "rm game*; farm diff b.bundle", {"the replay reproduces"});
  expect(1, "farm diff a.bundle b.bundle",
         {"tick 41", R"(different inputs: a got {"plot":1,)", "grain[1]"});
}

TEST_F(Recording, ADamagedOrGreedyBundleIsRefused) {
  usual.config.set("data", Json()).set("$file", "secret.json");
  play_both(0, 5, spoil);
  expect(2, "farm diff a.bundle", {"its config names a file"});
  expect(2, "head -n 5 a.bundle >cut.bundle; farm diff cut.bundle b.bundle", {"cut short"});
  expect(2, "sed '4s/hash/hush/' a.bundle >bad.bundle; farm check bad.bundle", {"bad.bundle:4"});
  expect(2, "sed '1s/:1,/:2,/' a.bundle >new.bundle; farm check new.bundle", {"a later Reprise"});
  expect(2, "farm diff game.replay.jsonl a.bundle", {"give two bundles"});
}

TEST_F(Recording, APlayersTextCannotSteerTheTerminal) {
  usual.build = "1.0\033[2J";
  play_both(3, 5, spoil);
  expect(0, "farm check a.bundle", {"1.0?[2J"});
  expect(1, "farm diff a.bundle b.bundle", {"1.0?[2J"});
}

TEST_F(Recording, AVersion1BundleStillOpensAndReplays) {
  expect(0, "farm diff '" + source_path("corpora/formats/v1/farm.bundle").string() + "'",
         {"the same in 3 comparisons", "the replay reproduces"});
}

TEST_F(Recording, AStateTooLargeForTheRingIsLeftOutUntilItShrinks) {
  usual.ring_bytes = 80'000;
  std::vector<double> cells(100);
  Recorder recorder(options(), [&](Visitor& state) { state.field("cells", cells); });
  for (const std::size_t size : {100, 100'000, 100'000, 100, 100}) {
    cells.resize(size);
    recorder.begin_tick();
    ASSERT_TRUE(recorder.end_tick());
  }
  ASSERT_TRUE(recorder.dump(scratch / "a.bundle"));
  std::vector<bool> has_state;
  const Bundle bundle = parse_bundle({scratch.read("a.bundle"), "a.bundle"});
  has_state.reserve(bundle.trace.samples.size());
  for (const Sample& sample : bundle.trace.samples) has_state.push_back(!sample.state.empty());
  // The first two would be gone if the large ones had been copied over them.
  EXPECT_THAT(has_state, ::testing::ElementsAre(true, true, false, false, false, true));
}

TEST_F(Recording, FieldsNamedByIdsThatComeAndGoAreAllInTheBundle) {
  usual.ring_ticks = 20;
  int first_id = 0;
  const auto state = [&](Visitor& visitor) {
    for (int id = first_id; id < first_id + 500; ++id) visitor.field(std::to_string(id), id);
  };
  Recorder recorder(options(), state);
  for (int tick = 1; tick <= 60; ++tick) {
    first_id = 500 * tick;
    recorder.begin_tick();
    recorder.end_tick();
  }
  ASSERT_TRUE(recorder.dump(scratch / "a.bundle"));
  const Bundle bundle = parse_bundle({scratch.read("a.bundle"), "a.bundle"});
  for (int tick = 41; tick <= 60; ++tick) {
    first_id = 500 * tick;
    Hasher hasher;
    hasher.hash(state);
    EXPECT_TRUE(bundle.trace.find(tick)->fields == hasher.fields()) << tick;
    EXPECT_TRUE(bundle.trace.find(tick)->state.text.whole() == state_text(state).text.whole());
  }
}

}  // namespace
}  // namespace reprise::testing
