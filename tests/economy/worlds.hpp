// Economies and numbers that the tests share.
#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/economy.hpp>
#include <support/support.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <limits>

namespace reprise::economy {

using ::reprise::testing::error_of;
using ::reprise::testing::source_path;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline const EpochMillis noon(1.7e12);

/// An economy, its stocks and a flow built for them.
struct World {
  World(const EconomySpec& spec, const Stocks& start, const GateRatios& ratios = no_gates)
      : economy(define_economy(spec)), ledger{start, noon}, flow(create_flow(economy)) {
    build_flow(economy, start, ratios, flow);
  }

  Stocks after(double seconds) {
    Stocks out;
    integrate(economy, ledger.stocks, flow, seconds, out);
    return out;
  }
  std::optional<double> reaches(std::string_view node, double level, double horizon = 1000) {
    return solve_crossing(economy, ledger.stocks, flow, economy.node(node), level, horizon);
  }
  Stocks over(const CatchUp& plan) {
    return advance_over(economy, ledger, flow, plan, noon).stocks;
  }

  Economy economy;
  Ledger ledger;
  Flow flow;
};

/// n0 -> n1 -> ...
inline EconomySpec chain(std::size_t nodes, double per = 1) {
  EconomySpec spec;
  for (std::size_t i = 0; i < nodes; ++i) {
    spec.add_node("n" + std::to_string(i));
    if (i > 0) spec.edges.push_back({spec.nodes[i - 1], spec.nodes[i], per});
  }
  return spec;
}

/// Lamps burn oil after dark and earn coin at all hours.
inline EconomySpec lamp_spec() {
  return {{"lamp", "oil", "coin"}, {"dark"}, {{"lamp", "oil", -0.5, "dark"}, {"lamp", "coin", 2}}};
}

inline Rng any_rng() { return Rng(*rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())); }

/// From 0.001 to 1000.
inline double ordinary(Rng& rng) { return std::pow(10, 6 * rng.unit() - 3); }

/// Any bit pattern, with the awkward ones made likely.
inline double hostile(Rng& rng) {
  static constexpr std::array awkward{0.0,  -0.0, 1.0,    -1.0,    inf,
                                      -inf, nan,  5e-324, DBL_MIN, DBL_MAX};
  if (rng.chance(0.3)) return awkward[rng.below(awkward.size())];
  return rng.chance(0.3) ? ordinary(rng) : std::bit_cast<double>(rng.next());
}

inline double hostile_finite(Rng& rng) {
  const double value = hostile(rng);
  return std::isfinite(value) ? value : 0.5;
}

/// Up to 20 nodes, with sources, drains, parallel and tied edges, and gates "a" and "b".
inline EconomySpec random_spec(Rng& rng, double (*size)(Rng&) = ordinary) {
  EconomySpec spec = chain(2 + rng.below(std::size_t{19}));
  spec.gates = {"a", "b"};
  const double gaps = rng.unit();
  std::erase_if(spec.edges, [&](const EdgeSpec&) { return rng.chance(gaps); });
  for (int count = rng.below(15); count > 0; --count) {
    const std::size_t to = rng.below(spec.nodes.size());
    EdgeSpec& edge = spec.edges.emplace_back(EdgeSpec{.to = spec.nodes[to]});
    if (to > 0 && rng.chance(0.8)) edge.from = spec.nodes[rng.below(to)];
  }
  for (EdgeSpec& edge : spec.edges) {
    edge.per = rng.chance(0.3) ? 0.3 : size(rng);
    if (rng.chance(0.3)) edge.per = -edge.per;
    if (rng.chance(0.5)) edge.gate = spec.gates[rng.below(std::size_t{2})];
  }
  return spec;
}

inline Stocks random_stocks(Rng& rng, const EconomySpec& spec, double (*size)(Rng&) = ordinary) {
  Stocks stocks = Stocks::filled(spec.nodes.size(), 0);
  for (double& stock : stocks) stock = rng.chance(0.2) ? 0 : size(rng);
  return stocks;
}

inline World random_world(Rng& rng, double (*size)(Rng&) = ordinary) {
  const EconomySpec spec = random_spec(rng, size);
  return {spec, random_stocks(rng, spec, size), {0.85, 0.1}};
}

inline OfflineCurve random_curve(Rng& rng) {
  const double uncapped = ordinary(rng);
  const double exponent = rng.chance(0.5) ? (1 + rng.below(64)) / 64.0 : 0.05 + 0.95 * rng.unit();
  return {uncapped, exponent, uncapped * (1 + 20 * rng.unit())};
}

inline auto close_to(double want) { return ::testing::DoubleNear(want, 1e-9 * std::abs(want)); }

}  // namespace reprise::economy
