// What the harness adds to a simulation: the runner, the hash, and saves.
#include <reprise/base/xxh3.hpp>
#include <reprise/run/runner.hpp>
#include <reprise/save/restore.hpp>
#include <reprise/sim/adapter.hpp>
#include <reprise/world/simulation.hpp>

#include <benchmark/benchmark.h>

#include "large/particles.hpp"

namespace reprise {
namespace {

struct Counter {
  std::uint64_t count = 0;
};
BOOST_DESCRIBE_STRUCT(Counter, (), (count))

struct EmptySim {
  static constexpr std::string_view name = "empty";
  using State = Counter;

  static Counter create(std::uint64_t) { return {}; }
  static void tick(Counter&, Tick&) {}
};

void runner_per_tick(benchmark::State& state) {
  constexpr std::int64_t ticks = 10'000'000;
  const Simulation simulation = simulation_of<EmptySim>();
  const Replay replay = Replay::begin(simulation, {"empty", 1, {}, ticks, {}}, "bench");
  while (state.KeepRunningBatch(ticks)) run_replay(replay, {}, {});
}
BENCHMARK(runner_per_tick)->Name("runner/empty_tick");

const Simulation& world_simulation() {
  static const Simulation simulation = simulation_of<world::WorldSim>();
  return simulation;
}

const SaveFile& world_at_year_20() {
  struct Saver final : RunObserver {
    SaveFile saved;
    std::uint64_t next_stop(const Run& run, std::uint64_t) override { return run.last_tick(); }
    void on_stop(const Run& run) override { saved = run.save(); }
  };
  static const SaveFile save = [] {
    Saver saver;
    run_replay(Replay::begin(world_simulation(), {"world", 6602, {}, 20 * 365, {}}, "bench"), {},
               {&saver});
    return saver.saved;
  }();
  return save;
}

void save_world(benchmark::State& state) {
  SaveFile save = world_at_year_20();
  const std::unique_ptr<Instance> instance = restore(world_simulation(), save);
  for (auto _ : state) {
    save.state = instance->save({});
    benchmark::DoNotOptimize(encode_save(save));
  }
}
BENCHMARK(save_world)->Name("save/year20")->Unit(benchmark::kMillisecond);

void load_world(benchmark::State& state) {
  const std::string text = encode_save(world_at_year_20());
  for (auto _ : state)
    benchmark::DoNotOptimize(
        restore(world_simulation(),
                decode_save(StoredText::borrowing(text), "bench", Checksum::while_loading)));
  state.counters["bytes"] = static_cast<double>(text.size());
}
BENCHMARK(load_world)->Name("load/year20")->Unit(benchmark::kMillisecond);

void time_hash(benchmark::State& state, StateView view) {
  Hasher hasher;
  for (auto _ : state) benchmark::DoNotOptimize(hasher.hash(view));
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(hasher.bytes_hashed()));
}

void hash_world(benchmark::State& state) {
  time_hash(state, *restore(world_simulation(), world_at_year_20()));
}
BENCHMARK(hash_world)->Name("hash/standard")->Unit(benchmark::kMicrosecond);

// The anchor: as many bytes as the state hash takes in, in one buffer.
void hash_one_buffer(benchmark::State& state, detail::Xxh3 xxh3) {
  Hasher hasher;
  hasher.hash(*restore(world_simulation(), world_at_year_20()));
  const std::string buffer(hasher.bytes_hashed(), 'x');
  for (auto _ : state) benchmark::DoNotOptimize(xxh3.whole(buffer.data(), buffer.size()));
  state.SetBytesProcessed(state.iterations() * std::ssize(buffer));
}
BENCHMARK_CAPTURE(hash_one_buffer, , detail::xxh3_of_this_file())
    ->Name("hash/xxh3_one_buffer")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(hash_one_buffer, , detail::fastest_xxh3())
    ->Name("hash/xxh3_one_buffer/avx2")
    ->Unit(benchmark::kMicrosecond);

void hash_structs(benchmark::State& state) {
  const std::vector<particles::Particle> particles(state.range(0));
  time_hash(state, [&](Visitor& visitor) { visitor.whole(particles); });
}
BENCHMARK(hash_structs)
    ->Name("hash/vector_of_structs")
    ->Arg(10'000)
    ->Arg(4'000'000)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace reprise
