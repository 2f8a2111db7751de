#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/workspace.hpp>

#include <algorithm>

namespace reprise::economy::detail {

Workspace::Workspace(const Economy& of)
    : economy(of),
      rates(of.edges().size()),
      unsorted_rates(of.graph().ties.empty() ? 0 : rates.size()),
      start(of.graph().blocks),
      terms(of.graph().passes * start.size() * lane_count),
      passed(start.size() * lane_count + 1),
      gained(start.size() * lane_count),
      probe(zero_stocks(of)),
      wide_term(passed.size()),
      wide_sum(of.nodes().size()) {}

void start_wide_terms(Workspace& work) {
  for (std::size_t node = 0; node < work.built_for->node_count; ++node) {
    work.wide_term[node] = term_of(work, node, 0);
  }
  work.wide_term.back() = 1.0;
}

void next_wide_terms(Workspace& work) {
  const Graph& graph = *work.built_for;
  // Consumers go first, so that each still reads its producers' previous term.
  for (std::size_t row = graph.node_count; row-- > 0;) {
    Wide sum;
    const std::size_t first_slot = row == 0 ? 0 : graph.rows[row - 1].end_slot;
    for (std::size_t slot = first_slot; slot < graph.rows[row].end_slot; ++slot) {
      const Wide term = work.wide_term[graph.producers[slot]];
      if (!term.is_zero() && work.rates[slot] != 0) sum = sum + work.rates[slot] * term;
    }
    work.wide_term[graph.rows[row].node] = sum;
  }
  work.wide_term.back() = 0.0;
}

void evaluate_wide(Workspace& work, double seconds, double* out) {
  const Graph& graph = *work.built_for;
  for (std::size_t block = 0; block < graph.blocks; ++block) {
    work.start[block].store(out + block * lane_count);
  }
  if (!(seconds > 0) || graph.depth == 0) return;
  start_wide_terms(work);
  std::copy_n(work.wide_term.begin(), graph.node_count, work.wide_sum.begin());
  Wide weight = 1.0;
  for (std::size_t k = 1; k <= graph.depth; ++k) {
    next_wide_terms(work);
    weight = weight * (Wide(seconds) / static_cast<double>(k));
    for (std::size_t node = 0; node < graph.node_count; ++node) {
      work.wide_sum[node] = work.wide_sum[node] + work.wide_term[node] * weight;
    }
  }
  for (std::size_t node = 0; node < graph.node_count; ++node) {
    out[node] = work.wide_sum[node].to_double();
  }
}

}  // namespace reprise::economy::detail
