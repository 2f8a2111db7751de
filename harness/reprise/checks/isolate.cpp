#include <reprise/checks/isolate.hpp>

#include <reprise/checks/table.hpp>
#include <reprise/compare/locate.hpp>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

// One or more trials, set against what they must match.
struct Experiment {
  const Trial& trial;  // The one to blame.
  Side control;
  Side varied;
  LocateOptions options;
  bool has_baseline = false;
};

Trials all_trials_of(const Mismatch& mismatch) {
  Trials all = mismatch.trials;
  all.insert(all.end(), mismatch.of_earlier_run.begin(), mismatch.of_earlier_run.end());
  return all;
}

class Isolator {
 public:
  Isolator(const CheckContext& context, const Trace& plain)
      : context_(context), is_careful_(context.options.locate), plain_(plain) {}

  Isolated run(std::span<const Mismatch> mismatches) {
    const bool plain_runs_differ = is_careful_ && !plain_runs_agree();
    for (const auto& [trial, mismatch] : in_order_of_blame(mismatches))
      retry_alone(*trial, *mismatch);
    for (const Mismatch& mismatch : mismatches) {
      // Only a mismatch that goes away when held steady can be put down to a fault that does.
      if (is_explained(mismatch) || retry_together(mismatch) || is_cured_by_holding_steady_)
        continue;
      // A mismatch that was seen once is a failure, even if it never comes again.
      blame_chance(mismatch.seen,
                   "seen once, and not in a second try: a race, a clock, an address or "
                   "uninitialised memory");
    }
    isolated_.is_intermittent = isolated_.varies && !plain_runs_differ;
    return std::move(isolated_);
  }

 private:
  // Every careful replay is held steady, so that an uninitialised read fails one check and not all.
  bool plain_runs_agree() {
    Side again = context_.plain_side(true);
    again.name = "the same run again";
    Located control = locate(context_.plain_side(true), again, locate_options());
    plain_ = std::move(control.first_pass.a);
    if (!control.finding) return true;
    blame_chance(std::move(*control.finding),
                 "two plain runs differ: a clock, a random device, an address, or a race "
                 "between threads");
    return false;
  }

  // Each trial once, in the order of the table, led by any disturbance that would spoil the others.
  static std::vector<std::pair<const Trial*, const Mismatch*>> in_order_of_blame(
      std::span<const Mismatch> mismatches) {
    std::vector<std::pair<const Trial*, const Mismatch*>> order;
    std::set<const Trial*> seen;
    for (const Mismatch& mismatch : mismatches) {
      for (const Trial* trial : all_trials_of(mismatch)) {
        if (seen.insert(trial).second) order.emplace_back(trial, &mismatch);
      }
    }
    const auto rank = [](const auto& each) {
      const Check* check = each.first->check;
      const bool leads = check->as_disturbance() != nullptr && check->meaning().spoils_other_trials;
      return std::tuple{!leads, std::find(all_checks().begin(), all_checks().end(), check),
                        each.first->number};
    };
    std::sort(order.begin(), order.end(),
              [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return order;
  }

  void retry_alone(const Trial& trial, const Mismatch& mismatch) {
    const Check& check = *trial.check;
    if (has_failed(isolated_.results, check)) return;
    CheckResult& result = isolated_.results[&check] = check.passed();
    const Check* cause = spoiler_;
    if (cause == nullptr && !trial.baseline) cause = failed_cause_of(isolated_.results, check);
    if (cause != nullptr) {
      result = check.waiting_for(*cause);
      return;
    }
    Experiment experiment = experiment_with(trial, {&trial}, mismatch);
    if (trial.baseline) {
      experiment.control = context_.side_of(trial.baseline_name, *trial.baseline, is_careful_);
      experiment.has_baseline = true;
    }
    judge(experiment);
  }

  // No trial differs alone. Drops those that the mismatch does not need, and blames the last left.
  bool retry_together(const Mismatch& mismatch) {
    const auto differs = [&](const Trials& trials) {
      const Experiment experiment = experiment_with(*trials.back(), trials, mismatch);
      const Trace trace = experiment.varied.trace(context_.request);
      return Comparison(experiment.options.compare).first_divergence(plain_, trace).has_value();
    };
    if (!differs(mismatch.trials)) return false;
    Trials needed;
    const Mismatch of_later_run{mismatch.trials};
    for (const auto& each : in_order_of_blame({&of_later_run, 1})) needed.push_back(each.first);
    for (const Trial* trial : Trials(needed)) {
      Trials fewer = needed;
      std::erase(fewer, trial);
      if (!fewer.empty() && differs(fewer)) needed = std::move(fewer);
    }
    Trial together = *needed.back();
    if (needed.size() > 1)
      together.hint = "each of these passes alone, so the fault needs them together";
    if (!judge(experiment_with(together, needed, mismatch))) return false;
    for (const Trial* trial : needed)
      isolated_.combinations[together.check].push_back(trial->check);
    return true;
  }

  Experiment experiment_with(const Trial& trial, const Trials& trials,
                             const Mismatch& mismatch) const {
    const SharedReplay replay = SharedReplay::of(trials);
    Experiment experiment{trial, context_.plain_side(is_careful_),
                          context_.side_of(replay.name(), replay.setup, is_careful_),
                          locate_options()};
    LocateOptions& options = experiment.options;
    options.compare.ignores_draws = mismatch.ignores_draws;
    options.build_differences.math_libraries = trial.check->meaning().may_be_math_library;
    options.has_other_settings = trial.check->meaning().varies_a_setting;
    options.only_shortens = replay.setup.visit_stride || !replay.setup.probes.empty();
    // A known failure is shown in one line, and would leave its states behind on every run.
    options.finds_values = !context_.known.names(trial.check->name());
    return experiment;
  }

  // Blames the trial's check, or chance, if the two sides differ. Says whether they did.
  bool judge(const Experiment& experiment) {
    const Check& check = *experiment.trial.check;
    TracePair first{experiment.has_baseline ? experiment.control.trace(context_.request) : plain_,
                    experiment.varied.trace(context_.request)};
    Comparison comparison(experiment.options.compare);
    const std::optional<Divergence> divergence = comparison.first_divergence(first.a, first.b);
    if (!divergence) return false;
    Finding finding =
        is_careful_ || context_.known.names(check.name())
            ? *locate(experiment.control, experiment.varied, experiment.options, first).finding
            : explain(comparison, first, *divergence);
    finding.a = experiment.control.name;
    finding.b = experiment.varied.name;
    check.add_evidence(first.b, finding);
    const bool is_known = context_.known.accepts(check.name(), finding);
    if (is_careful_ && !is_known && !follows_the_trial(experiment, first.a)) {
      isolated_.results[&check] = check.waiting_for(repeat_check());
      blame_chance(std::move(finding),
                   "the result varies from run to run, so what b varied may be innocent: a "
                   "race, a clock, a random device or an address");
      return true;
    }
    if (!experiment.trial.hint.empty()) finding.notes.push_back(experiment.trial.hint);
    isolated_.results[&check] = check.failed(std::move(finding));
    if (check.meaning().spoils_other_trials && !is_known) spoiler_ = &check;
    is_cured_by_holding_steady_ |= check.meaning().is_cured_by_holding_steady;
    return true;
  }

  // A fault that strikes now and then may have struck this trial by chance. It would strike the
  // control as often, so six more mismatches with none of its own is chance once in 64 times at
  // most.
  bool follows_the_trial(const Experiment& experiment, const Trace& reference) const {
    constexpr int mismatches_needed = 6;
    constexpr int most_rounds = 16;
    const auto differs = [&](const Trace& trace) {
      return Comparison(experiment.options.compare).first_divergence(reference, trace).has_value();
    };
    int mismatches = 0;
    for (int round = 0; round < most_rounds && mismatches < mismatches_needed; ++round) {
      const TracePair traces =
          trace_both(experiment.control, context_.request, experiment.varied, context_.request);
      if (differs(traces.a)) return false;
      if (differs(traces.b)) ++mismatches;
    }
    return mismatches == mismatches_needed;
  }

  // Runs that were alike differed, so no variation is to blame and no comparison can be trusted.
  void blame_chance(Finding finding, std::string note) {
    finding.notes.push_back(std::move(note));
    isolated_.varies = true;
    spoiler_ = &repeat_check();
    isolated_.results[spoiler_] = spoiler_->failed(std::move(finding));
  }

  bool is_explained(const Mismatch& mismatch) const {
    const auto explains = [&](const Trial* trial) {
      return has_failed(isolated_.results, *trial->check) ||
             failed_cause_of(isolated_.results, *trial->check) != nullptr;
    };
    const Trials trials = all_trials_of(mismatch);
    return spoiler_ != nullptr || std::any_of(trials.begin(), trials.end(), explains);
  }

  LocateOptions locate_options() const {
    return {.compare = {.same_source = true}, .request = context_.request};
  }

  const CheckContext& context_;
  bool is_careful_;  // Or else it only names the check, as shrinking needs.
  Trace plain_;
  Isolated isolated_;
  const Check* spoiler_ = nullptr;  // With its fault, every trial would differ.
  bool is_cured_by_holding_steady_ = false;
};

}  // namespace

Isolated isolate(const CheckContext& context, const Trace& plain,
                 std::span<const Mismatch> mismatches) {
  return Isolator(context, plain).run(mismatches);
}

}  // namespace reprise
