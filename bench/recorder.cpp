// What the recorder adds to a game's tick. docs/recorder.md has the figures.
#include <reprise/recorder.hpp>

#include <reprise/base/rng.hpp>
#include <reprise/platform/temporary_folder.hpp>

#include <benchmark/benchmark.h>

namespace recorder_bench {

using reprise::Recorder;
using reprise::Visitor;

struct Unit {
  float x = 1;
  float y = 2;
  std::int32_t health = 3;
  std::uint32_t target = 4;
};
BOOST_DESCRIBE_STRUCT(Unit, (), (x, y, health, target))

struct Recording {
  explicit Recording(std::int64_t hash_every, std::function<void(Visitor&)> state)
      : recorder({.sim = "bench",
                  .log = folder / "bench.replay.jsonl",
                  .hash_every = static_cast<std::uint64_t>(hash_every)},
                 std::move(state)) {}

  void tick() {
    recorder.begin_tick();
    benchmark::DoNotOptimize(recorder.end_tick());
  }

  reprise::TemporaryFolder folder;
  Recorder recorder;
};

void recorder_empty(benchmark::State& bench) {
  Recording recording(bench.range(0), [](Visitor&) {});
  for ([[maybe_unused]] auto round : bench) recording.tick();
}
BENCHMARK(recorder_empty)->ArgName("hash_every")->Arg(1)->Arg(60);

void recorder_units(benchmark::State& bench) {
  const std::vector<Unit> units(static_cast<std::size_t>(bench.range(0)));
  Recording recording(bench.range(1), [&](Visitor& state) { state.field("units", units); });
  for ([[maybe_unused]] auto round : bench) recording.tick();
}
BENCHMARK(recorder_units)->ArgNames({"units", "hash_every"})->ArgsProduct({{100, 65536}, {1, 60}});

void recorder_visited_units(benchmark::State& bench) {
  const std::vector<Unit> units(static_cast<std::size_t>(bench.range(0)));
  Recording recording(bench.range(1), [&](Visitor& state) {
    state.list("units", units, [&](const Unit& unit) {
      state.field("x", unit.x);
      state.field("y", unit.y);
      state.field("health", unit.health);
      state.field("target", unit.target);
    });
  });
  for ([[maybe_unused]] auto round : bench) recording.tick();
}
BENCHMARK(recorder_visited_units)
    ->ArgNames({"units", "hash_every"})
    ->ArgsProduct({{100, 2000}, {1, 60}});

// Elements that are not all alike, as most in a real game are not: 4.5 fields each.
void recorder_uneven_units(benchmark::State& bench) {
  const std::vector<Unit> units(2000);
  Recording recording(1, [&](Visitor& state) {
    state.list("units", units, [&](const Unit& unit) {
      state.group("place", [&] {
        state.field("x", unit.x);
        state.field("y", unit.y);
      });
      state.field("health", unit.health);
      if ((&unit - units.data()) % 2 == 0) state.field("target", unit.target);
      state.field("owner", 1);
    });
  });
  for ([[maybe_unused]] auto round : bench) recording.tick();
}
BENCHMARK(recorder_uneven_units);

void recorder_named_fields(benchmark::State& bench) {
  std::vector<std::string> names(static_cast<std::size_t>(bench.range(0)));
  for (std::size_t id = 0; id < names.size(); ++id) names[id] = "unit" + std::to_string(id);
  std::int64_t first = 0;
  Recording recording(1, [&](Visitor& state) {
    for (const std::string& name : names) state.field(name, 1);
  });
  for ([[maybe_unused]] auto round : bench) {
    // One in a hundred goes each tick, and another comes.
    for (std::int64_t i = 0; i < bench.range(0) / 100; ++i, ++first) {
      names[static_cast<std::size_t>(first * 97 % bench.range(0))] = "new" + std::to_string(first);
    }
    recording.tick();
  }
}
BENCHMARK(recorder_named_fields)
    ->Arg(1000)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Unit(benchmark::kMicrosecond);

void recorder_1000_draws(benchmark::State& bench) {
  Recording recording(60, [](Visitor&) {});
  for ([[maybe_unused]] auto round : bench) {
    recording.recorder.begin_tick();
    for (std::uint64_t i = 0; i < 1000; ++i) reprise::report_draw(i);
    recording.recorder.end_tick();
  }
}
BENCHMARK(recorder_1000_draws);

void recorder_input(benchmark::State& bench) {
  Recording recording(60, [](Visitor&) {});
  const reprise::Bytes command{"sixteen bytes..."};
  for ([[maybe_unused]] auto round : bench) {
    recording.recorder.input(command);
    recording.tick();
  }
}
BENCHMARK(recorder_input);

void recorder_dump(benchmark::State& bench) {
  const std::vector<Unit> units(static_cast<std::size_t>(bench.range(0)));
  Recording recording(1, [&](Visitor& state) { state.field("units", units); });
  for (int tick = 0; tick < 200; ++tick) recording.tick();
  const std::filesystem::path bundle = recording.folder / "bench.bundle";
  for ([[maybe_unused]] auto round : bench) {
    if (!recording.recorder.dump(bundle)) return bench.SkipWithError("the dump failed");
  }
  bench.counters["bundle_bytes"] = static_cast<double>(std::filesystem::file_size(bundle));
}
BENCHMARK(recorder_dump)->ArgName("units")->Arg(100)->Arg(65536)->Unit(benchmark::kMillisecond);

}  // namespace recorder_bench
