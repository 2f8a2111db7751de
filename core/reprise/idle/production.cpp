#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/capacity.hpp>
#include <reprise/idle/production.hpp>

#include <algorithm>
#include <limits>

namespace reprise::idle {
namespace {

using economy::EpochMillis;
using economy::Ledger;
using economy::Stocks;

// Planning a few phases at a time keeps a lamp's going out from costing the whole schedule again.
constexpr std::size_t phases_planned = 32;

// Just under zero, so that an empty tank which is filling does not count as running out.
constexpr double fuel_ends_at = -std::numeric_limits<double>::denorm_min();

double weighted_sum(const std::vector<Weight>& weights, const Stocks& stocks) {
  double sum = 0;
  for (const Weight& weight : weights) sum += weight.each * stocks[weight.node];
  return sum;
}

double ratio_of(const GateRule& rule, const Stocks& stocks, bool is_light) {
  if (rule.kind == GateRule::Kind::day) return is_light ? 1 : 0;
  if (rule.kind == GateRule::Kind::night) return is_light ? 0 : 1;
  const double supply = weighted_sum(rule.supply, stocks);
  const double demand = weighted_sum(rule.demand, stocks);
  return rule.kind == GateRule::Kind::wall
             ? economy::capacity_wall(supply, demand, rule.blackout_at)
             : economy::capacity_share(supply, demand);
}

/// The first dawn or dusk after `at_ms`.
std::int64_t next_twilight(const Day& day, std::int64_t at_ms) {
  const std::int64_t dawn = at_ms - at_ms % day.length_ms;
  return dawn + (at_ms - dawn < day.light_ms ? day.light_ms : day.length_ms);
}

double seconds_in(std::int64_t millis) { return static_cast<double>(millis) / 1000; }

std::int64_t anchor_ms(const Ledger& ledger) {
  return static_cast<std::int64_t>(ledger.at_ms.since_1970());
}

}  // namespace

Production::Production(const Game& game)
    : game_(&game),
      flow_(economy::create_flow(game.economy)),
      frame_flow_(flow_),
      frame_gates_(economy::open_gates(game.economy)) {}

void Production::set_gates(const Stocks& stocks, std::int64_t at_ms,
                           economy::GateRatios& ratios) const {
  const bool is_light = !game_->day || at_ms % game_->day->length_ms < game_->day->light_ms;
  if (ratios.size() != game_->gate_rules.size()) ratios = economy::open_gates(game_->economy);
  double* ratio = ratios.data();
  for (const GateRule& rule : game_->gate_rules) *ratio++ = ratio_of(rule, stocks, is_light);
}

economy::GateRatios Production::gates_at(const Ledger& ledger) const {
  economy::GateRatios ratios;
  set_gates(ledger.stocks, anchor_ms(ledger), ratios);
  return ratios;
}

void Production::expect_playable(const Ledger& ledger) {
  economy::expect_finite_stocks(game_->economy, ledger.stocks);
  economy::build_flow(game_->economy, ledger.stocks, gates_at(ledger), flow_);
}

/// Sets the plan's phases and span, to go on from its `from_seconds`.
void Production::plan_ahead(const Stocks& stocks, std::int64_t start_ms, double end_seconds) {
  const std::optional<Day>& day = game_->day;
  // Rounding may put this a little early, which adds a phase that is then passed over.
  std::int64_t at_ms = start_ms;
  if (plan_.from_seconds > 1) at_ms += static_cast<std::int64_t>((plan_.from_seconds - 1) * 1000);
  std::size_t count = 0;
  double at_seconds = 0;
  do {
    if (count == plan_.phases.size()) plan_.phases.emplace_back();
    plan_.phases[count].at_seconds = at_seconds;
    set_gates(stocks, at_ms, plan_.phases[count].gates);
    if (day) at_ms = next_twilight(*day, at_ms);
    at_seconds = day ? seconds_in(at_ms - start_ms) : end_seconds;
  } while (++count < phases_planned && at_seconds < end_seconds);
  plan_.phases.resize(count);
  plan_.span_seconds = std::min(at_seconds, end_seconds);
}

void Production::settle(IdleState& state, std::int64_t clock_ms, Presence presence) {
  const std::int64_t start_ms = anchor_ms(state.ledger);
  const EpochMillis now(static_cast<double>(clock_ms));
  if (clock_ms <= start_ms) {
    if (start_ms - clock_ms > clock_drift_ms) state.ledger = economy::reanchor(state.ledger, now);
    state.clock_ms = clock_ms;
    return;
  }
  const economy::Economy& graph = game_->economy;
  const std::optional<LampRule>& lamps = game_->lamps;
  plan_.curve = presence == Presence::away ? std::optional(game_->offline) : std::nullopt;
  double end_seconds = seconds_in(clock_ms - start_ms);
  if (plan_.curve) end_seconds = std::min(end_seconds, plan_.curve->flat_after_seconds);

  Ledger ledger;
  const Ledger* latest = &state.ledger;
  outages_.clear();
  for (plan_.from_seconds = 0; plan_.from_seconds < end_seconds;
       plan_.from_seconds = plan_.span_seconds) {
    plan_ahead(latest->stocks, start_ms, end_seconds);
    std::optional<economy::Crossing> outage;
    if (lamps && latest->stocks[lamps->node] > 0) {
      outage =
          economy::solve_crossing_over(graph, *latest, flow_, plan_, lamps->fuel, fuel_ends_at);
    }
    if (outage) plan_.span_seconds = outage->real_seconds;
    ledger = economy::advance_over(graph, *latest, flow_, plan_, now);
    latest = &ledger;
    if (!outage) continue;
    ledger.stocks[lamps->node] -= 1;
    ledger.stocks[lamps->fuel] = lamps->dregs;
    outages_.push_back(state.ledger.at_ms.plus_ms(outage->real_seconds * 1000));
  }

  // Nothing below throws. The newest lamp goes out first.
  auto lamp = state.lamps.rbegin();
  for (const EpochMillis outage : outages_) {
    while (lamp->out_since) ++lamp;
    lamp->out_since = outage;
  }
  state.ledger = std::move(ledger);
  state.clock_ms = clock_ms;
  state.credited_seconds +=
      plan_.curve ? economy::offline_credit(end_seconds, *plan_.curve) : end_seconds;
}

bool Production::project(const Ledger& ledger, EpochMillis at, Stocks& shown) {
  if (ledger != framed_) {
    set_gates(ledger.stocks, anchor_ms(ledger), frame_gates_);
    try {
      economy::build_flow(game_->economy, ledger.stocks, frame_gates_, frame_flow_);
    } catch (const Error&) {
      framed_ = {};
      return false;
    }
    framed_ = ledger;
  }
  economy::project(game_->economy, ledger, frame_flow_, at, shown);
  // A lamp that is due to go out within the tick does so when the tick commits.
  if (game_->lamps) shown[game_->lamps->fuel] = std::max(0.0, shown[game_->lamps->fuel]);
  return true;
}

}  // namespace reprise::idle
