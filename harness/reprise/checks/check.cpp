#include <reprise/checks/check.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/run/resumed_side.hpp>

namespace reprise {

Side CheckContext::side_of(std::string name, const TrialSetup& setup, bool is_held_steady) const {
  const auto process = [&](const Variation& variation) {
    const Disturbances steady = is_held_steady ? all_disturbances() : Disturbances{};
    const bool is_usual =
        !can_start_processes() || (variation.disturbances.empty() && steady.empty());
    return own_side(name, program, log, variation,
                    is_usual ? Environment{} : environment_for(variation.disturbances, steady));
  };
  Side side = process(setup.variation);
  if (!setup.restarts.empty()) {
    Variation undisturbed = setup.variation;
    undisturbed.disturbances.clear();
    side = resumed_side(name, replay, setup.restarts, {process(undisturbed), side});
  }
  side.trace = [trace = std::move(side.trace), probes = setup.probes,
                stride = setup.visit_stride](TraceRequest asked) {
    asked.probes.insert(asked.probes.end(), probes.begin(), probes.end());
    if (stride) {
      asked.sampling = AtCheckpoints{.stride = stride};
      asked.hash_ticks.emplace();
    }
    return trace(asked);
  };
  return side;
}

Side CheckContext::plain_side(bool is_held_steady) const {
  return side_of("the plain run", {}, is_held_steady);
}

CheckResult Check::passed(std::uint64_t comparisons) const {
  return {std::string(name()), Outcome::passed, comparisons};
}

CheckResult Check::failed(Finding finding) const {
  return {std::string(name()), Outcome::failed, 0, {}, std::move(finding)};
}

CheckResult Check::skipped(std::string reason) const {
  return {std::string(name()), Outcome::skipped, 0, std::move(reason)};
}

CheckResult Check::waiting_for(const Check& culprit) const {
  return skipped(formatted("cannot be judged until {} passes", culprit.name()));
}

bool has_failed(const CheckResults& results, const Check& check) {
  const auto found = results.find(&check);
  return found != results.end() && found->second.outcome == Outcome::failed;
}

const Check* failed_cause_of(const CheckResults& results, const Check& check) {
  for (const Check* cause : check.meaning().relies_on) {
    if (has_failed(results, *cause)) return cause;
  }
  return nullptr;
}

std::string DisturbanceCheck::why_skipped(const CheckContext&) const {
  return can_start_processes() ? "" : "a cross build cannot start a fresh process";
}

std::vector<Trial> DisturbanceCheck::trials(const CheckContext&) const {
  // Among the loads too, so that saves cross between disturbed processes and others.
  return {Trial{.check = this,
                .name = std::string(description()),
                .setup = {.variation = {.disturbances = {this}}},
                .lanes = {ReplayLane::other_machine, ReplayLane::loads}}};
}

}  // namespace reprise
