// The integrator's fast path. Whatever it cannot vouch for, it hands to evaluate_wide().
#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/workspace.hpp>

namespace reprise::economy::detail {
namespace {

// Kernels take the economy's extent as one of these. Most games' are small, and there the loops'
// own cost would show, so those are compiled with their counts fixed.
template <std::size_t Blocks>
struct SmallExtent {
  static constexpr std::size_t blocks = Blocks;
  static constexpr std::size_t passes = 1;
};
struct AnyExtent {
  std::size_t blocks;
  std::size_t passes;
};

template <class Kernel, class... Arguments>
REPRISE_ALWAYS_INLINE void run_sized(Kernel kernel, Workspace& work, Arguments... arguments) {
  const Graph& graph = *work.built_for;
  switch (graph.passes == 1 ? graph.blocks : 0) {
    case 1: return run_on_lanes(kernel, SmallExtent<1>(), &work, arguments...);
    case 2: return run_on_lanes(kernel, SmallExtent<2>(), &work, arguments...);
    case 3: return run_on_lanes(kernel, SmallExtent<3>(), &work, arguments...);
    case 4: return run_on_lanes(kernel, SmallExtent<4>(), &work, arguments...);
    default:
      return run_on_lanes(kernel, AnyExtent{graph.blocks, graph.passes}, &work, arguments...);
  }
}

/// Tracks the least size among numbers that are not zero.
class LeastSize {
 public:
  REPRISE_ALWAYS_INLINE void take(const Lanes& numbers) {
    // One less in the bits is the next double down, but turns zero into a NaN, which min ignores.
    least_.reals = min(least_, from_bits(bits_of(abs(numbers)) + ~LaneMask())).reals;
  }
  REPRISE_ALWAYS_INLINE bool is_below(double size) const { return any(least_ < size); }

 private:
  Lanes least_ = DBL_MAX;
};

/// Finds four more terms of every node in one sweep of the edges. A node's terms lie side by side,
/// so each edge is one multiplication and one addition, and each sum keeps the order of the edges.
/// `last_term` gives the latest term that is known of a node.
template <class LastTerm>
REPRISE_ALWAYS_INLINE void sweep(Workspace& work, std::size_t pass, LastTerm last_term,
                                 LeastSize& least) {
  const Graph& graph = *work.built_for;
  const Row* row = graph.rows.data();
  const Row* const first_fed = row + graph.first_row[pass];
  const Row* const end = row + graph.node_count;
  const std::uint32_t* const producers = graph.producers.data();
  const double* const rates = work.rates.data();
  Lanes* const passed = work.passed.data();
  Lanes* const gained = work.gained.data();
  const auto record = [&](std::size_t node, const Lanes& sum) REPRISE_INLINE_LAMBDA {
    const Lanes terms = shuffle<4, 1, 2, 3>(shuffle<0, 0, 1, 2>(sum, sum), last_term(node));
    passed[node].reals = terms.reals;
    gained[node].reals = sum.reals;
    least.take(terms);
  };

  work.passed.back().reals = Lanes(pass == 0 ? 1 : 0, 0, 0, 0).reals;
  for (; row != first_fed; ++row) record(row->node, Lanes());
  std::size_t slot = pass == 0 ? 0 : row[-1].end_slot;
  for (; row != end; ++row) {
    const std::size_t end_slot = row->end_slot;
    // Not starting from zero changes only the sign of a zero.
    Lanes sum = rates[slot] * passed[producers[slot]];
    while (++slot != end_slot) sum += rates[slot] * passed[producers[slot]];
    record(row->node, sum);
  }
}

/// Turns four terms a node into four nodes a term, which is how evaluate() sums them.
REPRISE_ALWAYS_INLINE void store_terms(auto extent, Workspace& work, std::size_t pass) {
  const std::size_t count = extent.blocks * lane_count;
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

REPRISE_ALWAYS_INLINE void find_terms(auto extent, Workspace& work, const double* stocks) {
  Lanes* const start = work.start.data();
  for (std::size_t block = 0; block < extent.blocks; ++block) {
    start[block].reals = Lanes::load(stocks + block * lane_count).reals;
  }
  const Lanes* const gained = work.gained.data();
  const auto stock = [stocks](std::size_t node) REPRISE_INLINE_LAMBDA { return stocks[node]; };
  const auto last = [gained](std::size_t node) REPRISE_INLINE_LAMBDA { return gained[node][3]; };
  const std::size_t passes = extent.passes;
  LeastSize least;
  if (passes > 0) {
    sweep(work, 0, stock, least);
    store_terms(extent, work, 0);
  }
  for (std::size_t pass = 1; pass < passes; ++pass) {
    sweep(work, pass, last, least);
    store_terms(extent, work, pass);
  }
  work.has_modest_terms = false;
  work.state = passes == 0 || least.is_below(work.safe_size) ? Terms::need_range : Terms::sound;
}

REPRISE_ALWAYS_INLINE bool holds_terms_of(auto extent, const Workspace& work,
                                          const double* stocks) {
  LaneMask difference;
  for (std::size_t block = 0; block < extent.blocks; ++block) {
    const Lanes given = Lanes::load(stocks + block * lane_count);
    difference = difference | (bits_of(work.start[block]) ^ bits_of(given));
  }
  return work.state != Terms::stale && !any(difference);
}

REPRISE_ALWAYS_INLINE bool are_finite(auto extent, const double* stocks) {
  LaneMask zeros_or_nans;
  for (std::size_t block = 0; block < extent.blocks; ++block) {
    zeros_or_nans = zeros_or_nans | bits_of(Lanes::load(stocks + block * lane_count) * 0.0);
  }
  return !any(zeros_or_nans & bits_of(DBL_MAX));
}

REPRISE_ALWAYS_INLINE void sum_terms(auto extent, Workspace& work, double seconds, double* out) {
  if (!(seconds > 0) || work.state != Terms::sound) [[unlikely]] {
    return evaluate_wide(work, seconds, out);
  }
  const std::size_t padded_count = extent.blocks * lane_count;
  const auto* sums = reinterpret_cast<const double*>(work.start.data());
  const Lanes* term = work.terms.data();
  Lanes weight = 1;
  const auto add_pass = [&](const Lanes& first, const Lanes& to_second, const Lanes& to_third,
                            const Lanes& to_fourth) REPRISE_INLINE_LAMBDA {
    const Lanes second = first * to_second;
    const Lanes third = second * to_third;
    weight.reals = (third * to_fourth).reals;
    std::size_t node = 0;
    do {
      const Lanes sum = Lanes::load(sums + node) + term[0] * first + term[1] * second +
                        term[2] * third + term[3] * weight;
      sum.store(out + node);
      term += lane_count;
    } while ((node += lane_count) != padded_count);
    sums = out;
  };
  // The first pass needs only one true division.
  const Lanes time = seconds;
  add_pass(time, time * 0.5, time / 3, time * 0.25);
  for (std::size_t pass = 1; pass < extent.passes; ++pass) {
    const auto k = static_cast<double>(pass * lane_count + 1);
    const Lanes steps = seconds / Lanes(k, k + 1, k + 2, k + 3);
    add_pass(weight * steps[0], steps[1], steps[2], steps[3]);
  }
  if (work.has_modest_terms && seconds > 0x1p-100 && seconds < 0x1p100) return;
  // Weights rise and then fall, so the last shows whether any underflowed.
  if (!(weight[0] >= DBL_MIN) || !are_finite(extent, out)) [[unlikely]] {
    evaluate_wide(work, seconds, out);
  }
}

/// These terms will be summed many times, so it pays to learn that no sum will need a check.
REPRISE_NOINLINE void integrate_and_keep(Workspace& work, const double* stocks, double seconds,
                                         double* out) {
  integrate_afresh(work, stocks, seconds, out);
  if (work.built_for->passes != 1) return;
  Lanes total;
  for (const Lanes& term : work.start) total += abs(term);
  for (const Lanes& term : work.terms) total += abs(term);
  work.has_modest_terms = fold_sum(total) < 0x1p500;
}

}  // namespace

void expand(Workspace& work, const double* stocks) {
  run_sized(
      [](auto extent, Workspace* in, const double* from) REPRISE_INLINE_LAMBDA {
        if (!holds_terms_of(extent, *in, from)) find_terms(extent, *in, from);
      },
      work, stocks);
}

void evaluate(Workspace& work, double seconds, double* out) {
  run_sized([](auto extent, Workspace* in, double time, double* to)
                REPRISE_INLINE_LAMBDA { sum_terms(extent, *in, time, to); },
            work, seconds, out);
}

void expand_and_evaluate(Workspace& work, const double* stocks, double seconds, double* out) {
  run_sized(
      [](auto extent, Workspace* in, const double* from, double time, double* to)
          REPRISE_INLINE_LAMBDA {
            if (!holds_terms_of(extent, *in, from)) return integrate_and_keep(*in, from, time, to);
            sum_terms(extent, *in, time, to);
          },
      work, stocks, seconds, out);
}

void integrate_afresh(Workspace& work, const double* stocks, double seconds, double* out) {
  run_sized(
      [](auto extent, Workspace* in, const double* from, double time, double* to)
          REPRISE_INLINE_LAMBDA {
            find_terms(extent, *in, from);
            sum_terms(extent, *in, time, to);
          },
      work, stocks, seconds, out);
}

}  // namespace reprise::economy::detail
