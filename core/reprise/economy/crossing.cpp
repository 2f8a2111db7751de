#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/approach.hpp>
#include <reprise/economy/crossing.hpp>
#include <reprise/economy/roots.hpp>

namespace reprise::economy {
namespace detail {
namespace {

REPRISE_NOINLINE void find_wide_roots(Workspace& work, std::size_t node, double level,
                                      Roots& roots) {
  std::array<Wide, limits::economy_depth + 1> terms;
  const std::size_t degree = work.built_for->degrees[node];
  start_wide_terms(work);
  for (std::size_t k = 0; k <= degree; ++k) {
    if (k > 0) next_wide_terms(work);
    terms[k] = k == 0 ? work.wide_term[node] - level : work.wide_term[node];
    if (!std::isfinite(terms[k].mantissa())) {
      const char* const what = k == 0 ? "the stock of " : "the flow into ";
      fail_on_number(what + in_quotes(work.built_for->nodes[node]), "finite", terms[k].mantissa());
    }
  }
  find_roots(std::span(terms.data(), degree + 1), roots);
}

void find_node_roots(Workspace& work, std::size_t node, double level, Roots& roots) {
  std::array<double, limits::economy_depth + 1> terms;
  const std::size_t degree = work.built_for->degrees[node];
  terms[0] = term_of(work, node, 0) - level;
  bool all_moderate = work.state == Terms::sound && is_moderate(terms[0]);
  for (std::size_t k = 1; k <= degree; ++k) {
    terms[k] = term_of(work, node, k);
    all_moderate = all_moderate && is_moderate(terms[k]);
  }
  if (!all_moderate) return find_wide_roots(work, node, level, roots);
  find_roots(std::span(terms.data(), degree + 1), roots);
}

}  // namespace

Approach::Approach(Workspace& work, const Stocks& stocks, Node node, double level)
    : work_(work),
      node_(checked_index(*work.built_for, node)),
      level_(level),
      start_(stocks[node]) {
  expect_finite("level", level);
  expand(work, stocks.data());
}

bool Approach::has_arrived(double seconds) const {
  evaluate(work_, seconds, work_.probe.data());
  const double stock = work_.probe.data()[node_];
  return start_ < level_ ? stock >= level_ : stock <= level_;
}

std::optional<Approach::Arrival> Approach::first_arrival(double horizon_seconds) const {
  if (start_ == level_) return Arrival{0, 0};
  Roots roots;
  find_node_roots(work_, node_, level_, roots);
  const auto arrived = [this](double seconds) { return has_arrived(seconds); };
  for (std::size_t i = 0; i < roots.count && roots.at[i] <= horizon_seconds; ++i) {
    const double halfway = i + 1 < roots.count ? roots.at[i] / 2 + roots.at[i + 1] / 2 : DBL_MAX;
    const double latest = std::min(halfway, horizon_seconds);
    if (const auto seconds = first_time(arrived, roots.at[i], latest)) return {{*seconds, latest}};
  }
  // Rounding can carry the stock over the level just before its root.
  if (!has_arrived(horizon_seconds)) return std::nullopt;
  return Arrival{horizon_seconds, horizon_seconds};
}

}  // namespace detail

std::optional<double> solve_crossing(const Economy& economy, const Stocks& stocks, Flow& flow,
                                     Node node, double level, double horizon_seconds) {
  if (std::isnan(horizon_seconds)) {
    detail::fail_on_number("horizon_seconds", "a number", horizon_seconds);
  }
  const detail::Approach approach(detail::built_workspace(economy, flow, stocks), stocks, node,
                                  level);
  const auto arrival = approach.first_arrival(std::clamp(horizon_seconds, 0.0, DBL_MAX));
  return arrival ? std::optional(arrival->seconds) : std::nullopt;
}

std::optional<Crossed> advance_to_crossing(const Economy& economy, const Ledger& ledger, Flow& flow,
                                           Node node, double level, double horizon_seconds) {
  const auto seconds = solve_crossing(economy, ledger.stocks, flow, node, level, horizon_seconds);
  if (!seconds) return std::nullopt;
  Crossed crossed{advance(economy, ledger, flow, *seconds, ledger.at_ms.plus_ms(*seconds * 1000)),
                  *seconds};
  crossed.ledger.stocks[node] = level;
  return crossed;
}

}  // namespace reprise::economy
