#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/workspace.hpp>

#include <algorithm>

namespace reprise::economy {
namespace {

[[noreturn]] void fail_on_ratios(const Economy& economy, const GateRatios& ratios) {
  const std::span<const std::string> gates = economy.gates();
  if (ratios.size() != gates.size()) {
    throw Error(formatted("the economy has {}, but was given {}: start from open_gates(economy)",
                          counted(gates.size(), "gate"), counted(ratios.size(), "ratio")));
  }
  const double* bad =
      std::find_if(ratios.begin(), ratios.end(), [](double each) { return !std::isfinite(each); });
  const auto gate = static_cast<Gate>(bad - ratios.begin());
  detail::fail_on_number("the ratio of gate " + in_quotes(economy.name(gate)), "finite", *bad);
}

double rate_of(const detail::Graph& graph, const Edge& edge, const Stocks& stocks,
               const GateRatios& ratios) {
  const double scale = edge.scale ? edge.scale(stocks) : 1;
  const double ratio = edge.gate ? ratios[*edge.gate] : 1;
  const double scaled = edge.per * scale;
  if (is_normal(scaled) || scale == 0) return scaled * ratio;
  if (!std::isfinite(scale)) {
    detail::fail_on_number("the scale of " + describe(graph, edge), "finite", scale);
  }
  return (Wide(edge.per) * scale * ratio).to_double();
}

/// Rates the edges that have a scale or are tied, and gives the least size among them.
REPRISE_NOINLINE double rate_singled_out(const detail::Graph& graph, const Stocks& stocks,
                                         const GateRatios& ratios, detail::Workspace& work) {
  double* const rates = work.rates.data();
  double least = 1;
  for (const std::uint32_t index : graph.singled_out) {
    const Edge& edge = graph.edges[index];
    const double rate = rates[edge.slot] = rate_of(graph, edge, stocks, ratios);
    if (rate != 0) least = std::min(least, std::abs(rate));
  }
  std::copy_n(rates, work.unsorted_rates.size(), work.unsorted_rates.begin());
  for (const detail::Tie& tie : graph.ties) {
    // Only 0 and -0 are equal with different bits, and adding 0 makes both 0.
    std::for_each(rates + tie.first_slot, rates + tie.end_slot, [](double& rate) { rate += 0.0; });
    std::sort(rates + tie.first_slot, rates + tie.end_slot);
  }
  return least;
}

}  // namespace

void detail::fail_on_flow(const Economy& economy, Flow& flow) {
  const Workspace* work = flow.workspace();
  if (work == nullptr || &work->economy.graph() != &economy.graph()) {
    throw Error("this Flow is not of this economy: make one with create_flow(economy)");
  }
  throw Error("this Flow has no rates: call build_flow first");
}

void detail::expect_stocks_in_order(const Graph& graph, const Stocks& stocks) {
  constexpr std::string_view remedy = "after a load, call align_stocks";
  if (stocks.size() != graph.node_count) {
    throw Error(formatted("stocks: the economy has {}, but was given {}; {}",
                          counted(graph.node_count, "node"), counted(stocks.size(), "stock"),
                          remedy));
  }
  const std::span<const std::string> names = stocks.element_names.list();
  const auto [own, other] =
      std::mismatch(graph.nodes.begin(), graph.nodes.end(), names.begin(), names.end());
  if (own == graph.nodes.end() || other == names.end()) return;
  throw Error(formatted("stocks: the stock of {} stands where the economy has {}; {}",
                        in_quotes(*other), in_quotes(*own), remedy));
}

void detail::fit_output(const Economy& economy, Stocks& out) {
  if (out.size() != economy.graph().node_count) out = zero_stocks(economy);
  out.element_names = economy.graph().node_names;
}

void detail::fail_on_number(std::string_view name, std::string_view must_be, double value) {
  // The sign of a NaN differs between targets, and a message may be stored.
  throw Error(formatted("{} must be {}, not {}", name, must_be,
                        std::isnan(value) ? "NaN" : formatted("{}", value)));
}

Flow::Flow() = default;
Flow::Flow(Flow&& other) noexcept = default;
Flow::~Flow() = default;

Flow::Flow(const Flow& other) {
  if (other.workspace_) workspace_ = std::make_unique<detail::Workspace>(*other.workspace_);
}

Flow& Flow::operator=(Flow other) noexcept {
  workspace_ = std::move(other.workspace_);
  return *this;
}

std::span<const double> Flow::rates() const {
  if (!workspace_) return {};
  return workspace_->unsorted_rates.empty() ? workspace_->rates : workspace_->unsorted_rates;
}

Flow create_flow(const Economy& economy) {
  Flow flow;
  flow.workspace_ = std::make_unique<detail::Workspace>(economy);
  // An edge with no gate and no scale keeps this rate for good.
  for (const Edge& edge : economy.edges()) flow.workspace_->rates[edge.slot] = edge.per;
  if (!economy.graph().ties.empty()) flow.workspace_->unsorted_rates = flow.workspace_->rates;
  return flow;
}

void build_flow(const Economy& economy, const Stocks& stocks, const GateRatios& ratios,
                Flow& flow) {
  const detail::Graph& graph = economy.graph();
  detail::Workspace* work = flow.workspace();
  if (work == nullptr || &work->economy.graph() != &graph) detail::fail_on_flow(economy, flow);
  detail::expect_stocks_of(graph, stocks);
  if (ratios.size() != graph.gate_runs.size()) fail_on_ratios(economy, ratios);
  work->built_for = nullptr;  // In case of a throw half-way.
  work->state = detail::Terms::stale;

  double* const rates = work->rates.data();
  double least = graph.least_fixed_rate;
  const double* next_ratio = ratios.data();
  for (const detail::GateRun& run : graph.gate_runs) {
    const double ratio = *next_ratio++;
    if (!std::isfinite(ratio)) fail_on_ratios(economy, ratios);
    for (const detail::GateRun::Member& edge : run.members) rates[edge.slot] = edge.per * ratio;
    if (ratio != 0) least = std::min(least, run.least_per * std::abs(ratio));
  }
  if (!graph.singled_out.empty()) {
    least = std::min(least, rate_singled_out(graph, stocks, ratios, *work));
  }
  // The first case spares ordinary rates a division.
  work->safe_size = least >= 0x1p-100 ? 0x1p-920 : 0x1p-1020 / std::max(least, 0x1p-1074);
  work->built_for = &graph;
}

void integrate(const Economy& economy, const Stocks& stocks, Flow& flow, double seconds,
               Stocks& out) {
  detail::Workspace& work = detail::built_workspace(economy, flow, stocks);
  detail::expect_finite("seconds", seconds);
  integrate_afresh(work, stocks.data(), seconds, detail::sized_output(economy, out));
}

void rates_of(const Economy& economy, const Stocks& stocks, Flow& flow, Stocks& out) {
  detail::Workspace& work = detail::built_workspace(economy, flow, stocks);
  const detail::Graph& graph = economy.graph();
  double* const rates = detail::sized_output(economy, out);
  detail::expand(work, stocks.data());
  bool has_range = work.state == detail::Terms::sound;
  for (std::size_t node = 0; node < graph.node_count; ++node) {
    rates[node] =
        has_range ? term_of(work, node, 1) + 0.0 : 0;  // Never -0, which a HUD would print.
    has_range = has_range && std::isfinite(rates[node]);
  }
  if (has_range) return;
  start_wide_terms(work);
  next_wide_terms(work);
  for (std::size_t node = 0; node < graph.node_count; ++node) {
    rates[node] = work.wide_term[node].to_double();
  }
}

}  // namespace reprise::economy
