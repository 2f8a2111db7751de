// Names and arguments are those with which @latticekit/sim is timed.
#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/economy.hpp>
#include <reprise/idle/simulation.hpp>

#include <benchmark/benchmark.h>

namespace reprise::economy {
namespace {

const EpochMillis anchor(17e11);

EconomyFile read_workload(const std::string& size) {
  const std::string path = REPRISE_SOURCE_DIR "/corpora/workloads/" + size + ".json";
  return parse_economy(read_file(path, limits::data_file_bytes), path);
}

struct Workload : EconomyFile {
  explicit Workload(const std::string& size) : EconomyFile(read_workload(size)) {
    build_flow(economy, stocks, gates, flow);
  }

  GateRatios gates{0.85, 1};
  Flow flow = create_flow(economy);
  Ledger ledger{stocks, anchor};
  Stocks out = zero_stocks(economy);
};

/// Calls `call` with 0 to 1023, round and round.
template <class Call>
void repeat(benchmark::State& state, Call call) {
  int count = 0;
  for ([[maybe_unused]] const auto each : state) {
    benchmark::DoNotOptimize(call(count));
    count = (count + 1) & 1023;
  }
}

template <class Call>
void add(const std::string& name, Call call) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) { repeat(state, call); });
}

template <class Call>
void add(const std::string& name, const std::string& size, Call call) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    Workload work(size);
    repeat(state, [&](int i) { return call(work, i); });
  });
}

EconomySpec spec_of(const Economy& economy) {
  EconomySpec spec{{economy.nodes().begin(), economy.nodes().end()},
                   {economy.gates().begin(), economy.gates().end()},
                   std::vector<EdgeSpec>(economy.edges().size())};
  for (const Edge& edge : economy.edges()) {
    EdgeSpec& declared = spec.edges[edge.declared];
    declared = {.to = economy.name(edge.to), .per = edge.per};
    if (edge.from) declared.from = economy.name(*edge.from);
    if (edge.gate) declared.gate = economy.name(*edge.gate);
  }
  return spec;
}

void add_flow_benchmarks(const std::string& size) {
  add(size + "/build_flow", size, [](Workload& w, int) {
    build_flow(w.economy, w.stocks, w.gates, w.flow);
    return 0;
  });
  add(size + "/integrate", size, [](Workload& w, int i) {
    integrate(w.economy, w.stocks, w.flow, 50400 + i, w.out);
    return w.out.end()[-1];
  });
  add(size + "/project", size, [](Workload& w, int i) {
    return project(w.economy, w.ledger, w.flow, anchor.plus_ms(16 * (i + 1)), w.out);
  });
  add(size + "/advance", size, [](Workload& w, int i) {
    return advance(w.economy, w.ledger, w.flow, 60 + i, anchor.plus_ms(6e4)).stocks.end()[-1];
  });
  benchmark::RegisterBenchmark((size + "/define_economy").c_str(), [=](benchmark::State& state) {
    const EconomySpec spec = spec_of(read_workload(size).economy);
    repeat(state, [&](int) { return define_economy(spec).depth(); });
  });
}

/// A solve reuses the terms that the flow holds. The `fresh` one has to find them first.
void add_crossing_benchmarks(int degree, const std::string& name, double level) {
  for (const bool fresh : {false, true}) {
    const std::string title =
        "solve_crossing/degree" + std::to_string(degree) + (fresh ? "/fresh" : "");
    benchmark::RegisterBenchmark(title.c_str(), [=](benchmark::State& state) {
      Workload w("small");
      const Node node = w.economy.node(name);
      const Node unrelated = w.economy.node("lore");
      repeat(state, [&](int i) {
        if (fresh) w.stocks[unrelated] = i;
        return solve_crossing(w.economy, w.stocks, w.flow, node, level + i, 50400).value_or(0);
      });
    });
  }
}

void time_advance_over(benchmark::State& state) {
  Workload w("small");
  CatchUp plan{.span_seconds = 86400, .curve = OfflineCurve{10800, 0.6, 86400}};
  for (int i = 0; i < 1440; ++i) {
    plan.phases.push_back({60.0 * i, i % 2 == 1 ? GateRatios{0.2, 1} : GateRatios{0.85, 0}});
  }
  repeat(state, [&](int) {
    return advance_over(w.economy, w.ledger, w.flow, plan, anchor.plus_ms(864e5)).stocks.end()[-1];
  });
}

/// Ten layers, in which each node feeds two of the next.
void time_layers(benchmark::State& state) {
  const auto width = static_cast<std::size_t>(state.range(0)) / 10;
  EconomySpec spec;
  for (std::size_t node = 0; node < 10 * width; ++node) {
    spec.add_node("n" + std::to_string(node));
    if (node < width) continue;
    for (const std::size_t place : {node % width, (node + 1) % width}) {
      spec.edges.push_back(
          {spec.nodes[(node / width - 1) * width + place], spec.nodes[node], 0.01});
    }
  }
  repeat(state, [&](int) {
    const Economy economy = define_economy(spec);
    Flow flow = create_flow(economy);
    Stocks stocks = Stocks::filled(spec.nodes.size(), 1);
    build_flow(economy, stocks, no_gates, flow);
    integrate(economy, stocks, flow, 3600, stocks);
    return stocks.end()[-1];
  });
}

void time_idle_tick(benchmark::State& state) {
  idle::IdleSim sim;
  idle::IdleState game = sim.create(1);
  game.ledger.stocks[sim.game().lamps->fuel] = 1e12;
  Tick tick(1);
  repeat(state, [&](int) {
    sim.tick(game, tick);
    return game.clock_ms;
  });
}

[[maybe_unused]] const bool economy_benchmarks_added = [] {
  add_flow_benchmarks("small");
  add_flow_benchmarks("large");
  add_crossing_benchmarks(1, "oil", 0);
  add_crossing_benchmarks(2, "cart", 1e4);
  add_crossing_benchmarks(4, "coin", 1e9);
  benchmark::RegisterBenchmark("advance_over/1440", time_advance_over);
  add("max_buyable", [](int i) { return max_buyable({10, 1.07}, 3000 + i, 1e200, 1'000'000); });
  add("bulk_cost", [](int i) { return bulk_cost({10, 1.07}, 3000 + i, 25); });
  add("offline_credit", [](int i) { return offline_credit(11000 + 70 * i, {10800, 0.6, 86400}); });
  benchmark::RegisterBenchmark("define_and_integrate", time_layers)
      ->RangeMultiplier(10)
      ->Range(1'000, 100'000);
  benchmark::RegisterBenchmark("idle/tick", time_idle_tick);
  return true;
}();

}  // namespace
}  // namespace reprise::economy
