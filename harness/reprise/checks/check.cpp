#include <reprise/checks/check.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>

namespace reprise {

Side CheckContext::side_of(const Trial& trial, bool zero_the_heap) const {
  const Disturbances& disturbances = trial.variation.disturbances;
  const bool is_usual = !can_start_processes() || (disturbances.empty() && !zero_the_heap);
  return own_side(trial.name, program, log, trial.variation,
                  is_usual ? Environment{} : environment_for(disturbances, zero_the_heap ? all_disturbances() : Disturbances{}));
}

Side CheckContext::plain_side(bool zero_the_heap) const {
  return side_of({.name = "the plain run"}, zero_the_heap);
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

std::string DisturbanceCheck::why_skipped(const CheckContext&) const {
  return can_start_processes() ? "" : "a cross build cannot start a fresh process";
}

std::vector<Trial> DisturbanceCheck::trials(const CheckContext&) const {
  return {Trial{this, std::string(description()), {.disturbances = {this}}}};
}

}  // namespace reprise
