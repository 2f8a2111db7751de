#include <reprise/checks/blame.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/diagnose/locate.hpp>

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
      single.push_back({std::move(trial), mismatch.seen});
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
    options_.is_one_build = true;
    options_.scope = scope;
  }

  std::vector<CheckResult> run(const std::vector<Mismatch>& mismatches) {
    Located control = locate(plain_, sides_.later(std::nullopt, true), options_);
    if (control.finding) {
      control.finding->notes.emplace_back(
          "two plain runs differ: a clock, a random device, an address, or a race between threads");
      fail(check_name::repeat, std::move(*control.finding));
    }
    for (const Mismatch& mismatch : one_thing_at_a_time(mismatches)) {
      retry(mismatch.trial, control.first_look.a);
    }
    if (culprit_.empty()) {
      // A mismatch seen once is a failure.
      Mismatch first = mismatches.front();
      first.seen.notes.emplace_back(
          "seen once, and not in a second try: a race, a clock, an address or uninitialised "
          "memory");
      fail(first.trial.variation.disturbances.empty() ? first.trial.check : check_name::repeat,
           std::move(first.seen));
    }
    std::vector<CheckResult> results;
    for (auto& [check, result] : results_) {
      if (result.outcome == Outcome::skipped) {
        result.note = formatted("cannot be judged until {} passes", culprit_);
      }
      results.push_back(std::move(result));
    }
    return results;
  }

 private:
  void retry(const Trial& trial, const Trace& plain_trace) {
    CheckResult& result = results_.try_emplace(trial.check, trial_result(trial)).first->second;
    if (result.outcome == Outcome::failed) return;
    // With either of these faults, every trial would differ.
    if (culprit_ == check_name::repeat || culprit_ == check_name::heap_layout) return;
    const Side side = sides_.of(trial, true);
    Located located =
        locate(plain_, side, options_, TracePair{plain_trace, side.trace(options_.scope)});
    if (located.finding) {
      if (trial.variation.second_run) {
        located.finding->notes.emplace_back(
            "something outlives a run: a static, a global or rand()");
      }
      fail(trial.check, std::move(*located.finding));
    } else if (!trial.variation.disturbances.empty() || culprit_ == check_name::heap_fill) {
      result.outcome = Outcome::passed;
    }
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

std::vector<CheckResult> blame(const TrialSides& sides, const Scope& scope,
                               const std::vector<Mismatch>& mismatches) {
  return Blame(sides, scope).run(mismatches);
}

Finding trace_back(const Side& plain, const Scope& scope, const std::string& check,
                   ProbeFault fault) {
  const auto look = [&](bool by_system) {
    Scope closer;
    closer.timeout_seconds = scope.timeout_seconds;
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
