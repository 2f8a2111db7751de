// Internal to the economy library: the inside of a Flow, and the integrator.
//
// A stock is the polynomial T0 + T1 t + T2 t²/2! + ..., where Tk is the rate matrix applied k
// times to the stocks. expand() finds the terms, and evaluate() sums them for one t.
#pragma once

#include <reprise/economy/flow.hpp>
#include <reprise/economy/plan.hpp>
#include <reprise/math/lanes.hpp>
#include <reprise/math/wide.hpp>

#include <vector>

namespace reprise::economy::detail {

enum class Terms : std::uint8_t {
  stale,       ///< The rates have changed since they were found.
  sound,       ///< Nothing underflowed. An overflow shows in the sum.
  need_range,  ///< Only T0 can be trusted.
};

struct Workspace {
  explicit Workspace(const Economy& of);

  Economy economy;
  /// Null until the rates are built.
  const Graph* built_for = nullptr;
  /// By slot, except that the rates of tied edges are sorted, to fix the order of their sum.
  std::vector<double> rates;
  /// Each edge's own. Empty if no edges tie.
  std::vector<double> unsorted_rates;
  /// No number of this size or more underflows when a rate multiplies it.
  double safe_size = 0;

  Terms state = Terms::stale;
  /// Known to be so few and so small that from 2^-100 to 2^100 seconds their sum stays in range.
  bool has_modest_terms = false;
  /// T0 of four nodes in each.
  std::vector<Lanes> start;
  /// The later terms, by pass, then by block of four nodes, then by term.
  std::vector<Lanes> terms;
  /// Four terms of one node in each: those that it passes on, and those that it gains.
  std::vector<Lanes> passed;
  std::vector<Lanes> gained;

  /// Where a solve integrates to.
  Stocks probe;

  /// One term of every node and of the unit, and a running sum, for the slow path.
  std::vector<Wide> wide_term;
  std::vector<Wide> wide_sum;
};

[[noreturn]] void fail_on_flow(const Economy& economy, Flow& flow);
[[noreturn]] void fail_on_number(std::string_view name, std::string_view must_be, double value);

REPRISE_ALWAYS_INLINE void expect_finite(std::string_view name, double value) {
  if (!(std::abs(value) <= DBL_MAX)) fail_on_number(name, "finite", value);
}

/// Throws Error unless there is a stock for each node, and those that have names are in order.
void expect_stocks_in_order(const Graph& graph, const Stocks& stocks);

REPRISE_ALWAYS_INLINE bool are_named_as(const Graph& graph, const Stocks& stocks) {
  return stocks.element_names == graph.node_names;
}

REPRISE_ALWAYS_INLINE void expect_stocks_of(const Graph& graph, const Stocks& stocks) {
  if (stocks.size() != graph.node_count ||
      (!are_named_as(graph, stocks) && !stocks.element_names.empty())) [[unlikely]] {
    expect_stocks_in_order(graph, stocks);
  }
}

REPRISE_ALWAYS_INLINE Workspace& built_workspace(const Economy& economy, Flow& flow,
                                                 const Stocks& stocks) {
  Workspace* work = flow.workspace();
  if (work == nullptr || work->built_for != &economy.graph()) fail_on_flow(economy, flow);
  expect_stocks_of(economy.graph(), stocks);
  return *work;
}

// These take the data of a Stocks of the economy's size.

/// Finds the terms of `stocks`, unless those are the terms that it holds.
void expand(Workspace& work, const double* stocks);
/// Sums the terms that it holds.
void evaluate(Workspace& work, double seconds, double* out);
/// One and then the other.
void expand_and_evaluate(Workspace& work, const double* stocks, double seconds, double* out);
/// The same, without looking at what it holds. `out` may be `stocks`.
void integrate_afresh(Workspace& work, const double* stocks, double seconds, double* out);

/// Term k of one node, as a double. It may have lost range, unless the state is sound.
inline double term_of(const Workspace& work, std::size_t node, std::size_t k) {
  const std::size_t block = node / lane_count;
  if (k == 0) return work.start[block][node % lane_count];
  const std::size_t group = (k - 1) / lane_count * work.start.size() + block;
  return work.terms[group * lane_count + (k - 1) % lane_count][node % lane_count];
}

/// Sets wide_term to T0, and moves it on by one term.
void start_wide_terms(Workspace& work);
void next_wide_terms(Workspace& work);

/// evaluate() with no limit on the exponents of intermediate numbers; also for no time at all.
void evaluate_wide(Workspace& work, double seconds, double* out);

/// Gives `out` the economy's size and names, if it has others. It may be the input too.
void fit_output(const Economy& economy, Stocks& out);

REPRISE_ALWAYS_INLINE double* sized_output(const Economy& economy, Stocks& out) {
  const Graph& graph = economy.graph();
  if (out.size() != graph.node_count || !are_named_as(graph, out)) [[unlikely]] {
    fit_output(economy, out);
  }
  return out.data();
}

}  // namespace reprise::economy::detail
