#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/approach.hpp>
#include <reprise/economy/schedule.hpp>

#include <algorithm>
#include <array>

namespace reprise::economy {
namespace {

/// The part of a phase that a plan covers.
struct Stretch {
  std::size_t phase;
  double from_seconds;
  double to_seconds;
  double credit_before;
  double credit;
};

double credit_by(const CatchUp& plan, double seconds) {
  return plan.curve ? offline_credit(seconds, *plan.curve) : seconds;
}

/// Where the plan's credit ends.
double checked_end(const CatchUp& plan) {
  const auto expect_time = [](std::string_view name, double seconds) {
    if (!(seconds >= 0 && seconds <= DBL_MAX)) {
      detail::fail_on_number(name, "finite and not negative", seconds);
    }
  };
  expect_time("from_seconds", plan.from_seconds);
  expect_time("span_seconds", plan.span_seconds);
  if (plan.phases.empty()) throw Error("phases: a catch-up needs at least one");
  if (plan.phases[0].at_seconds != 0) {
    detail::fail_on_number("phases[0].at_seconds", "0", plan.phases[0].at_seconds);
  }
  double end = plan.span_seconds;
  if (plan.curve) end = std::min(end, expect_valid(*plan.curve).flat_after_seconds);
  if (plan.phases.size() > limits::schedule_phases &&
      plan.phases[limits::schedule_phases].at_seconds < end) {
    throw Error(formatted("phases: the limit for one catch-up is {}", limits::schedule_phases));
  }
  return end;
}

[[noreturn]] void fail_on_phase(const CatchUp& plan, std::size_t index) {
  detail::fail_on_number(formatted("phases[{}].at_seconds", index),
                         formatted("finite and after {}", plan.phases[index - 1].at_seconds),
                         plan.phases[index].at_seconds);
}

/// Where a phase ends, or the plan does if that is sooner.
double end_of_phase(const CatchUp& plan, std::size_t index, double end) {
  if (index + 1 == plan.phases.size()) return end;
  const double next = plan.phases[index + 1].at_seconds;
  if (!(next > plan.phases[index].at_seconds && next <= DBL_MAX)) fail_on_phase(plan, index + 1);
  return std::min(next, end);
}

/// Carries `stocks` through the plan, unless `stop_in`, called once a stretch's rates are built,
/// says to stop. The advance and the solve share it, so they cannot disagree.
template <class StopIn>
void walk(const Economy& economy, Stocks& stocks, Flow& flow, const CatchUp& plan, StopIn stop_in) {
  const double end = checked_end(plan);
  double now = plan.from_seconds;
  if (now >= end) return;
  double credited = credit_by(plan, now);
  std::size_t phase = 0;
  while (end_of_phase(plan, phase, end) <= now) ++phase;

  // Credits are worked out a batch at a time, which is several times quicker.
  std::array<double, 32> ends;
  std::array<double, 32> warped;
  while (now < end) {
    std::size_t count = 0;
    for (double reached = now; reached < end && count < ends.size(); ++count) {
      ends[count] = reached = end_of_phase(plan, phase + count, end);
    }
    if (plan.curve) offline_credits({ends.data(), count}, *plan.curve, {warped.data(), count});
    const auto& credits = plan.curve ? warped : ends;
    for (std::size_t i = 0; i < count; ++i, ++phase) {
      const Stretch stretch{phase, now, ends[i], credited, credits[i] - credited};
      build_flow(economy, stocks, plan.phases[phase].gates, flow);
      if (stop_in(stretch)) return;
      integrate_afresh(*flow.workspace(), stocks.data(), stretch.credit, stocks.data());
      now = ends[i];
      credited = credits[i];
    }
  }
}

/// The real time of an arrival, moved later until its credit is enough.
double real_seconds_of(const detail::Approach& approach, const detail::Approach::Arrival& arrival,
                       const CatchUp& plan, const Stretch& stretch) {
  if (arrival.seconds == 0) return stretch.from_seconds;
  double real = std::min(stretch.credit_before + arrival.seconds, DBL_MAX);
  if (plan.curve) real = offline_elapsed(real, *plan.curve);
  const auto is_enough = [&](double seconds) {
    const double credit = credit_by(plan, seconds) - stretch.credit_before;
    return credit > arrival.stays_until || approach.has_arrived(credit);
  };
  real = std::clamp(real, stretch.from_seconds, stretch.to_seconds);
  return detail::first_time(is_enough, real, stretch.to_seconds).value_or(stretch.to_seconds);
}

}  // namespace

Ledger advance_over(const Economy& economy, const Ledger& ledger, Flow& flow, const CatchUp& plan,
                    EpochMillis at) {
  Ledger next = ledger;
  if (at < ledger.at_ms) return next;
  walk(economy, next.stocks, flow, plan, [](const Stretch&) { return false; });
  expect_finite_stocks(economy, next.stocks);
  detail::fit_output(economy, next.stocks);
  next.at_ms = at;
  return next;
}

std::optional<Crossing> solve_crossing_over(const Economy& economy, const Ledger& ledger,
                                            Flow& flow, const CatchUp& plan, Node node,
                                            double level) {
  detail::checked_index(economy.graph(), node);
  detail::expect_finite("level", level);
  std::optional<Crossing> crossing;
  Stocks stocks = ledger.stocks;
  walk(economy, stocks, flow, plan, [&](const Stretch& stretch) {
    const detail::Approach approach(*flow.workspace(), stocks, node, level);
    const auto arrival = approach.first_arrival(std::max(stretch.credit, 0.0));
    if (!arrival) return false;
    crossing = Crossing{real_seconds_of(approach, *arrival, plan, stretch),
                        stretch.credit_before + arrival->seconds, stretch.phase};
    return true;
  });
  return crossing;
}

}  // namespace reprise::economy
