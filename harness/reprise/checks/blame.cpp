#include <reprise/checks/blame.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/compare/locate.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

namespace reprise {
namespace {

const Disturber& disturber() {
  static const Disturber shared;
  return shared;
}

// The disturbed run stands for one trial of each of its kinds.
std::vector<Mismatch> one_thing_at_a_time(const std::vector<Mismatch>& mismatches) {
  std::vector<Mismatch> single;
  std::vector<Mismatch> others;
  for (const Mismatch& mismatch : mismatches) {
    if (mismatch.trial.variation.disturbances.empty()) others.push_back(mismatch);
    for (const std::string& kind : mismatch.trial.variation.disturbances) {
      Trial trial{kind, std::string(describe_disturbance(kind)), {}};
      trial.variation.disturbances = {kind};
      single.push_back({std::move(trial), mismatch.seen, mismatch.ignores_draws});
    }
  }
  // Every other trial moves addresses too, so that cause is ruled out first.
  std::stable_partition(single.begin(), single.end(), [](const Mismatch& mismatch) {
    return mismatch.trial.check == check_name::heap_layout;
  });
  single.insert(single.end(), others.begin(), others.end());
  return single;
}

class Blame {
 public:
  Blame(const TrialSides& sides, const Scope& scope) : sides_(sides), plain_(sides.plain(true)) {
    options_.compare.same_source = true;
    options_.scope = scope;
  }

  Blamed run(const std::vector<Mismatch>& mismatches) {
    Located control = locate(plain_, sides_.later(std::nullopt, true), options_);
    if (control.finding) {
      fail_as_varying(std::move(*control.finding),
                      "two plain runs differ: a clock, a random device, an address, or a race "
                      "between threads");
    }
    for (const Mismatch& mismatch : one_thing_at_a_time(mismatches)) {
      retry(mismatch, control.first_look.a);
    }
    if (culprit_.empty()) {
      // A mismatch seen once is a failure.
      fail_as_varying(mismatches.front().seen,
                      "seen once, and not in a second try: a race, a clock, an address or "
                      "uninitialised memory");
    }
    blamed_.is_intermittent = blamed_.varies && !control.finding;
    for (auto& [check, result] : results_) {
      if (result.outcome == Outcome::skipped) result.note = waiting_for(culprit_);
      blamed_.results.push_back(std::move(result));
    }
    return std::move(blamed_);
  }

 private:
  void retry(const Mismatch& mismatch, const Trace& plain_trace) {
    const Trial& trial = mismatch.trial;
    CheckResult& result = results_.try_emplace(trial.check, trial_result(trial)).first->second;
    if (result.outcome == Outcome::failed) return;
    // With any of these faults, every trial would differ.
    if (blamed_.varies || culprit_ == check_name::repeat || culprit_ == check_name::heap_layout) {
      return;
    }
    LocateOptions options = options_;
    options.compare.ignores_draws = mismatch.ignores_draws;
    options.unlike.math_libraries = trial.check == check_name::libm;
    const Side side = sides_.of(trial, true);
    Located located =
        locate(plain_, side, options, TracePair{plain_trace, side.trace(options.scope)});
    if (!located.finding) {
      if (!trial.variation.disturbances.empty() || culprit_ == check_name::heap_fill) {
        result.outcome = Outcome::passed;
      }
    } else if (!follows_the_trial(side, plain_trace, options)) {
      fail_as_varying(std::move(*located.finding),
                      "the result varies from run to run, so what b varied may be innocent: a "
                      "race, a clock, a random device or an address");
    } else {
      if (trial.variation.earlier_runs) {
        located.finding->notes.emplace_back(
            "something outlives a run: a static, a global or rand()");
      }
      fail(trial.check, std::move(*located.finding));
    }
  }

  // A fault that strikes now and then may have struck this trial by chance. It would strike plain
  // runs as often, so six more mismatches with none of theirs is chance once in 64 times at most.
  bool follows_the_trial(const Side& trial, const Trace& plain_trace,
                         const LocateOptions& options) const {
    constexpr int mismatches_needed = 6;
    constexpr int most_rounds = 16;
    const auto differs = [&](const Trace& trace) {
      return Comparison(options.compare).first_parting(plain_trace, trace).has_value();
    };
    int mismatches = 0;
    for (int round = 0; round < most_rounds && mismatches < mismatches_needed; ++round) {
      const TracePair traces = trace_both(plain_, options.scope, trial, options.scope);
      if (differs(traces.a)) return false;
      if (differs(traces.b)) ++mismatches;
    }
    return mismatches == mismatches_needed;
  }

  void fail_as_varying(Finding finding, std::string note) {
    finding.notes.push_back(std::move(note));
    blamed_.varies = true;
    fail(check_name::repeat, std::move(finding));
  }

  static CheckResult trial_result(const Trial& trial) {
    return {trial.check, Outcome::skipped, 0, {}, {}};
  }

  void fail(std::string_view check, Finding finding) {
    const std::string name(check);
    results_[name] = {name, Outcome::failed, 0, {}, std::move(finding)};
    if (culprit_.empty()) culprit_ = name;
  }

  const TrialSides& sides_;
  Side plain_;
  LocateOptions options_;
  std::map<std::string, CheckResult> results_;
  std::string culprit_;
  Blamed blamed_;
};

}  // namespace

Side TrialSides::plain(bool zero_the_heap) const {
  return of({{}, "the plain run", {}}, zero_the_heap);
}

Side TrialSides::of(const Trial& trial, bool zero_the_heap) const {
  const std::vector<std::string>& kinds = trial.variation.disturbances;
  const bool is_usual = !can_start_processes() || (kinds.empty() && !zero_the_heap);
  return own_side(trial.name, program, log, trial.variation,
                  is_usual ? Environment{} : disturber().environment_for(kinds, zero_the_heap));
}

Side TrialSides::later(std::optional<std::time_t> than, bool zero_the_heap) const {
  return {"the same run, a second later", [than, side = plain(zero_the_heap)](const Scope& scope) {
            // The other side starts a moment after we are asked, so count from a little later.
            constexpr auto moment = std::chrono::milliseconds(100);
            if (!than) std::this_thread::sleep_for(moment);
            const std::time_t start = than.value_or(std::time(nullptr));
            while (std::time(nullptr) == start) std::this_thread::sleep_for(moment / 10);
            return side.trace(scope);
          }};
}

std::string waiting_for(std::string_view check) {
  return formatted("cannot be judged until {} passes", check);
}

Blamed blame(const TrialSides& sides, const Scope& scope, const std::vector<Mismatch>& mismatches) {
  return Blame(sides, scope).run(mismatches);
}

Finding trace_back(const Side& plain, const Scope& scope, const std::string& check,
                   ProbeFault fault) {
  const auto look = [&](bool by_system) {
    Scope closer;
    closer.timeout_seconds = by_system ? timeout_with_steps(scope) : scope.timeout_seconds;
    closer.probe = true;
    closer.steps = by_system;
    closer.from = fault.since;
    closer.until = fault.tick;
    closer.hash_ticks = Ranges::all();
    Trace trace = plain.trace(closer);
    if (std::optional<ProbeFault>& found = trace.end.probes[check].fault) fault = std::move(*found);
  };
  if (fault.tick - fault.since > 1) look(false);
  if (fault.tick - fault.since <= 1 && fault.system.empty()) look(true);
  return finding_of(fault);
}

Finding finding_of(const ProbeFault& fault) {
  Finding finding;
  finding.tick = fault.tick;
  finding.since = fault.since;
  finding.label = fault.label;
  finding.system = fault.system;
  finding.cause = fault.cause;
  finding.paths = fault.fields;
  return finding;
}

Finding finding_of(const RunFailure& failure) {
  return finding_of(
      {failure.tick, failure.tick, {}, failure.system, "the simulation " + failure.cause, {}});
}

}  // namespace reprise
