#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/workspace.hpp>

namespace reprise::economy::detail {
namespace {

/// Finds four more terms of every node in one sweep of the edges. A node's terms lie side by side,
/// so each edge is one multiplication and one addition, and each sum keeps the order of the edges.
/// `last_term` gives the latest term that is known of a node. Says if a product may have
/// underflowed.
template <class LastTerm>
REPRISE_ALWAYS_INLINE LaneMask sweep(Workspace& work, std::size_t pass, LastTerm last_term) {
  const Graph& graph = *work.built_for;
  const Row* row = graph.rows.data();
  const Row* const first_fed = row + graph.first_row[pass];
  const Row* const end = row + graph.node_count;
  const std::uint32_t* const producers = graph.producers.data();
  const double* const rates = work.rates.data();
  Lanes* const passed = work.passed.data();
  Lanes* const gained = work.gained.data();
  const Lanes safe_size = work.safe_size;
  LaneMask tiny;
  const auto record = [&](std::size_t node, const Lanes& sum) REPRISE_INLINE_LAMBDA {
    const Lanes terms = shuffle<4, 1, 2, 3>(shuffle<0, 0, 1, 2>(sum, sum), last_term(node));
    passed[node].reals = terms.reals;
    gained[node].reals = sum.reals;
    tiny = tiny | ((abs(terms) < safe_size) & (terms != 0.0));
  };

  work.passed.back().reals = Lanes(pass == 0 ? 1 : 0, 0, 0, 0).reals;
  for (; row != first_fed; ++row) record(row->node, 0.0);
  std::size_t slot = row == graph.rows.data() ? 0 : row[-1].end_slot;
  for (; row != end; ++row) {
    const std::size_t end_slot = row->end_slot;
    Lanes sum;
    do {
      sum += rates[slot] * passed[producers[slot]];
    } while (++slot != end_slot);
    record(row->node, sum);
  }
  return tiny;
}

/// Turns four terms a node into four nodes a term, which is how evaluate() sums them.
REPRISE_ALWAYS_INLINE void store_terms(Workspace& work, std::size_t pass) {
  const std::size_t count = work.built_for->blocks * lane_count;
  const Lanes* const gained = work.gained.data();
  Lanes* const terms = work.terms.data() + pass * count;
  for (std::size_t node = 0; node < count; node += lane_count) {
    Lanes a(gained[node].reals);
    Lanes b(gained[node + 1].reals);
    Lanes c(gained[node + 2].reals);
    Lanes d(gained[node + 3].reals);
    transpose(a, b, c, d);
    terms[node].reals = a.reals;
    terms[node + 1].reals = b.reals;
    terms[node + 2].reals = c.reals;
    terms[node + 3].reals = d.reals;
  }
}

}  // namespace

Workspace::Workspace(const Economy& of)
    : economy(of),
      rates(of.edges().size()),
      start(of.graph().blocks),
      terms(of.graph().passes * start.size() * lane_count),
      passed(start.size() * lane_count + 1),
      gained(start.size() * lane_count),
      probe(zero_stocks(of)),
      wide_term(passed.size()),
      wide_sum(of.nodes().size()) {}

void expand(Workspace& workspace, const double* all_stocks) {
  run_vectorized([&work = workspace, stocks = all_stocks]() REPRISE_INLINE_LAMBDA {
    const double* next = stocks;
    for (Lanes& block : work.start) {
      block.reals = Lanes::load(next).reals;
      next += lane_count;
    }
    const Lanes* const gained = work.gained.data();
    const auto stock = [stocks](std::size_t node) REPRISE_INLINE_LAMBDA { return stocks[node]; };
    const auto last = [gained](std::size_t node) REPRISE_INLINE_LAMBDA { return gained[node][3]; };
    LaneMask tiny;
    for (std::size_t pass = 0; pass < work.built_for->passes; ++pass) {
      tiny = tiny | (pass == 0 ? sweep(work, pass, stock) : sweep(work, pass, last));
      store_terms(work, pass);
    }
    work.state = any(tiny) ? Terms::need_range : Terms::sound;
  });
}

void expand_if_new(Workspace& work, const double* stocks) {
  if (!run_vectorized([&]() REPRISE_INLINE_LAMBDA { return holds_terms_of(work, stocks); })) {
    expand(work, stocks);
  }
}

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
