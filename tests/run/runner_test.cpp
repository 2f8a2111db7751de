#include <reprise/run/runner.hpp>
#include <reprise/sim/adapter.hpp>

#include <gmock/gmock.h>

#include <cstdint>
#include <string_view>

namespace reprise::testing {
namespace {

struct ThrowingSim {
  static constexpr std::string_view name = "throwing";
  using State = std::uint64_t;

  static State create(std::uint64_t seed) {
    if (seed == 0) throw Error("no such world");
    return seed;
  }

  static void tick(State&, Tick& tick) {
    if (tick.number() == 3) tick.system("(frame) pacing", [] { throw Error("too late"); });
  }
};

struct SystemWatcher final : RunObserver {
  bool watches_systems() const override { return true; }
};

Replay throwing_replay(std::uint64_t seed) {
  static const Simulation simulation = simulation_of<ThrowingSim>();
  return Replay::begin(simulation, {"throwing", seed, {}, 10}, "a.replay.jsonl");
}

TEST(Runner, AnExceptionIsAFailureInTheGamesOwnSystem) {
  SystemWatcher watcher;
  const RunFailure failure = run_replay(throwing_replay(1), {}, {&watcher}).value();
  EXPECT_EQ(failure.tick, 3U);
  EXPECT_EQ(failure.system.text, "(frame) pacing");
  EXPECT_TRUE(failure.system.is_system());
}

// A fuzz target takes a refused config for a proper answer, and any other Error for a finding.
TEST(Runner, CanLetAnExceptionThroughAndTellsItFromARefusedConfig) {
  const RunOptions options{.lets_exceptions_through = true};
  EXPECT_THROW(run_replay(throwing_replay(0), options, {}), ConfigError);
  try {
    run_replay(throwing_replay(1), options, {});
    ADD_FAILURE() << "nothing was thrown";
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "too late");
    EXPECT_EQ(dynamic_cast<const ConfigError*>(&error), nullptr);
  }
}

}  // namespace
}  // namespace reprise::testing
