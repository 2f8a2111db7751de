// The economy's numeric entry points, on any bits. Each refuses, or keeps its header's promise.
#include "fuzz/targets.hpp"

#include <reprise/economy/capacity.hpp>
#include <reprise/economy/cost.hpp>
#include <reprise/economy/crossing.hpp>
#include <reprise/economy/schedule.hpp>
#include <reprise/math/portable.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace reprise::fuzz {
namespace {

using namespace economy;

struct Numbers {
  std::string_view bytes;

  template <class T>
  T take() {
    T value{};
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
    return value;
  }

  // Random bits are nearly always huge or tiny, so most numbers are of a game's size instead.
  double real() {
    using Limits = std::numeric_limits<double>;
    constexpr std::array edges{0.0,
                               -0.0,
                               1.0,
                               Limits::max(),
                               Limits::min(),
                               Limits::denorm_min(),
                               Limits::infinity(),
                               Limits::quiet_NaN()};
    const auto kind = take<std::uint8_t>();
    switch (kind % 8) {
      case 0: return take<std::uint8_t>();
      case 1: return take<std::uint8_t>() / 256.0;
      case 2: return take<std::int16_t>() / 16.0;
      case 3: return 1 + take<std::int8_t>() * 0x1p-52;
      case 4: return (kind < 128 ? 1 : -1) * edges[kind / 8 % edges.size()];
      case 5: return take<float>();
      default: return take<double>();
    }
  }

  std::uint64_t count() {
    const auto shift = take<std::uint8_t>() % 64;
    return take<std::uint64_t>() >> shift;
  }
};

// Within the two functions' errors added, which is all that the C library can judge.
void expect_near(double ours, double theirs, std::string_view what) {
  const auto apart = std::bit_cast<std::uint64_t>(ours) - std::bit_cast<std::uint64_t>(theirs);
  expect(std::isnan(theirs) ? std::isnan(ours) : apart + 2 <= 4, what);
}

void try_math(Numbers& numbers) {
  const double x = numbers.real();
  const double y = numbers.real();
  expect_near(portable_exp(x), std::exp(x), "portable_exp is wrong");
  expect_near(portable_log(x), std::log(x), "portable_log is wrong");
  expect_near(portable_sin(x), std::sin(x), "portable_sin is wrong");
  expect_near(portable_cos(x), std::cos(x), "portable_cos is wrong");
  expect_near(portable_atan2(y, x), std::atan2(y, x), "portable_atan2 is wrong");
  // A NaN made by arithmetic is quiet, and only a quiet one has std::pow's special cases.
  expect_near(portable_pow(x * 1, y * 1), std::pow(x * 1, y * 1), "portable_pow is wrong");
  expect(!(x > 0) || !(fractional_power(x, y) < 0), "a power of a positive number is negative");
  expect(!(x >= 1) || whole_power(x, numbers.count()) >= 1, "a power of a large number is small");
}

void try_capacity(Numbers& numbers) {
  const double supply = numbers.real();
  const double demand = numbers.real();
  const auto is_ratio = [](double ratio) { return ratio >= 0 && ratio <= 1; };
  expect(is_ratio(capacity_share(supply, demand)), "a share is no ratio");
  expect(capacity_load(supply, demand) >= 0, "a load is negative or a NaN");
  expect(is_ratio(capacity_wall(supply, demand, numbers.real())), "a wall is no ratio");
}

void try_cost(Numbers& numbers) {
  const CostCurve curve{numbers.real(), numbers.real()};
  const std::uint64_t owned = numbers.count();
  const std::uint64_t cap = numbers.count();
  const double budget = numbers.real();
  expect(cost_of_next(curve, owned) >= 0, "a price is negative or a NaN");
  const std::uint64_t count = max_buyable(curve, owned, budget, cap);
  expect(count <= cap, "more than the cap was bought");
  expect(count == 0 || bulk_cost(curve, owned, count) <= budget, "the budget was overspent");
  expect(count == cap || !(bulk_cost(curve, owned, count + 1) <= budget),
         "one more was affordable");
  const Milestones milestones{{numbers.real(), numbers.real()}, numbers.real()};
  expect(!std::isnan(milestone_multiplier(budget, milestones)), "a multiplier is a NaN");
}

OfflineCurve offline_curve(Numbers& numbers) {
  return {numbers.real(), numbers.real(), numbers.real()};
}

void try_offline(Numbers& numbers) {
  const OfflineCurve curve = offline_curve(numbers);
  const double away = numbers.real();
  const double credit = offline_credit(away, curve);
  expect(credit >= 0 && credit <= std::max(away, 0.0), "more was credited than the absence");
  expect(credit <= max_offline_credit(curve), "more was credited than the most");
  const double rate = offline_credit_rate(away, curve);
  expect(rate >= 0 && rate <= 1, "a rate of credit is out of range");
  expect(offline_elapsed(credit, curve) >= 0, "credit was earned before the absence");
}

// A chain from a source, with one gate, and more edges forward where the input asks.
Economy chain_economy(Numbers& numbers) {
  EconomySpec spec{{"0"}, {"gate"}, {{std::nullopt, "0", numbers.real(), "gate"}}};
  for (int left = numbers.take<std::uint8_t>() % 8; left > 0; --left) {
    const std::string name = std::to_string(spec.nodes.size());
    spec.edges.push_back({spec.nodes.back(), name, numbers.real()});
    if (const std::size_t from = numbers.take<std::uint8_t>(); from < spec.nodes.size()) {
      spec.edges.push_back({spec.nodes[from], name, numbers.real(), "gate"});
    }
    spec.nodes.push_back(name);
  }
  return define_economy(spec);
}

struct Chain {
  explicit Chain(Numbers& numbers)
      : graph(chain_economy(numbers)), flow(create_flow(graph)), node(graph.order().back()) {
    ledger.stocks = zero_stocks(graph);
    for (double& stock : ledger.stocks) stock = numbers.real();
    level = numbers.real();
    build_flow(graph, ledger.stocks, open_gates(graph), flow);
  }

  bool has_reached(double stock) const {
    return !(ledger.stocks[node] < level ? stock < level : stock > level);
  }

  Economy graph;
  Flow flow;
  Node node;
  Ledger ledger;
  double level;
};

void try_crossing(Numbers& numbers) {
  Chain chain(numbers);
  auto& [graph, flow, node, ledger, level] = chain;
  const double horizon = numbers.real();
  Stocks later = ledger.stocks;
  rates_of(graph, ledger.stocks, flow, later);
  const auto seconds = solve_crossing(graph, ledger.stocks, flow, node, level, horizon);
  if (!seconds) return;
  expect(*seconds == 0 || (*seconds > 0 && *seconds <= horizon), "a crossing is out of range");
  integrate(graph, ledger.stocks, flow, *seconds, later);
  expect(chain.has_reached(later[node]), "the level is not reached at the crossing");
  const auto crossed = advance_to_crossing(graph, ledger, flow, node, level, horizon);
  expect(crossed && crossed->ledger.stocks[node] == level, "a commit missed the level");
}

void try_schedule(Numbers& numbers) {
  Chain chain(numbers);
  auto& [graph, flow, node, ledger, level] = chain;
  CatchUp plan{numbers.real(), numbers.real()};
  if (numbers.take<std::uint8_t>() % 2 != 0) plan.curve = offline_curve(numbers);
  for (double at = 0; plan.phases.empty() || !numbers.bytes.empty(); at += numbers.real()) {
    plan.phases.push_back({at, {numbers.real()}});
  }
  const EpochMillis end(1000);
  const auto crossing = solve_crossing_over(graph, ledger, flow, plan, node, level);
  if (crossing) plan.span_seconds = crossing->real_seconds;
  const Stocks stocks = advance_over(graph, ledger, flow, plan, end).stocks;
  expect_finite_stocks(graph, stocks);
  if (!crossing || chain.has_reached(stocks[node])) return;

  // It may have passed the level and come back between two neighbouring doubles of real time.
  const Phase& phase = plan.phases.at(crossing->phase);
  plan.span_seconds = std::max(plan.from_seconds, phase.at_seconds);
  const Stocks before = advance_over(graph, ledger, flow, plan, end).stocks;
  const auto credit = [&](double real) {
    return plan.curve ? offline_credit(real, *plan.curve) : real;
  };
  build_flow(graph, before, phase.gates, flow);
  const double horizon = credit(crossing->real_seconds) - credit(plan.span_seconds);
  expect(solve_crossing(graph, before, flow, node, level, horizon).has_value(),
         "the level is not passed by the crossing");
}

}  // namespace

void fuzz_numbers(std::string_view input) {
  constexpr std::array tries{try_math,    try_capacity, try_cost,
                             try_offline, try_crossing, try_schedule};
  Numbers numbers{input};
  unless_refused([&] {
    tries[numbers.take<std::uint8_t>() % tries.size()](numbers);
    return true;
  });
}

}  // namespace reprise::fuzz
