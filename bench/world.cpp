#include <reprise/world/calendar.hpp>
#include <reprise/world/day_loop.hpp>
#include <reprise/world/scenario.hpp>
#include <reprise/world/snapshot.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <string>

namespace reprise::world {
namespace {

constexpr std::uint64_t bench_seed = 6602;
constexpr std::uint32_t century_days = 100 * days_per_year;

// One iteration is one day, and a run is one whole century.
void time_days(benchmark::State& state, const char* scenario) {
  const GameData& data = built_in_scenario(scenario);
  World world = create_world(data, bench_seed);
  while (state.KeepRunning()) advance_day(world, data);
}

const World& world_at_year_20() {
  static const World world = [] {
    const GameData& data = built_in_scenario("standard");
    World played = create_world(data, bench_seed);
    while (day_to_date(played.day).year < first_year + 20) advance_day(played, data);
    return played;
  }();
  return world;
}

void time_snapshot(benchmark::State& state) {
  const GameData& data = built_in_scenario("standard");
  const World& world = world_at_year_20();
  SnapshotTaker taker;
  while (state.KeepRunning()) benchmark::DoNotOptimize(&taker.take(world, data, 0.5));
}

/// Times one system while the others run round it, since it would soon go stale alone.
class SystemTimer final : public SystemObserver {
 public:
  explicit SystemTimer(std::string_view name) : name_(name) {}

  double seconds_of_next_run(World& world, const GameData& data) {
    for (has_run_ = false; !has_run_;) {
      Tick tick(world.day + 1, this);
      advance_day(world, data, tick);
    }
    return elapsed_.count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  void enter_system(std::string_view name) override {
    is_inside_ = name == name_;
    if (is_inside_) start_ = Clock::now();
  }
  void leave_system() override {
    if (!is_inside_) return;
    elapsed_ = Clock::now() - start_;
    has_run_ = true;
  }

  std::string_view name_;
  Clock::time_point start_;
  std::chrono::duration<double> elapsed_{};
  bool is_inside_ = false;
  bool has_run_ = false;
};

void time_system(benchmark::State& state, std::string_view name) {
  const GameData& data = built_in_scenario("standard");
  World world = world_at_year_20();
  SystemTimer timer(name);
  while (state.KeepRunning()) state.SetIterationTime(timer.seconds_of_next_run(world, data));
}

[[maybe_unused]] const bool world_benchmarks_are_registered = [] {
  constexpr auto microseconds = benchmark::kMicrosecond;
  benchmark::RegisterBenchmark("advance_day", time_days, "standard")
      ->Iterations(century_days)
      ->Unit(microseconds);
  benchmark::RegisterBenchmark("advance_day/large", time_days, "large")
      ->Iterations(century_days)
      ->Unit(microseconds);
  benchmark::RegisterBenchmark("snapshot", time_snapshot)->Unit(microseconds);

  constexpr std::array runs_in_a_decade{3650, 521, 120, 10};
  for (const System& system : system_table()) {
    const std::string name = "system/" + std::string(system.name);
    benchmark::RegisterBenchmark(name.c_str(), time_system, system.name)
        ->UseManualTime()
        ->Iterations(runs_in_a_decade[index_of(system.cadence)])
        ->Unit(microseconds);
  }
  return true;
}();

}  // namespace
}  // namespace reprise::world
