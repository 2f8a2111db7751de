// The path of one verify, in order: plan, replay, judge, isolate and locate, report. What each
// check varies, and what its mismatch means, is in that check's own file.
#include <reprise/checks/verify.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/compare/locate.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <functional>
#include <map>
#include <optional>
#include <thread>
#include <vector>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// A trial whose trace differed from the plain run's.
struct Mismatch {
  Trial trial;
  Finding seen;                // Only as precise as the checkpoints.
  bool ignores_draws = false;  // The two also differ in draws that a process makes only once.
};

class Verifier {
 public:
  Verifier(const Program& program, const fs::path& log, const VerifyOptions& options,
           Verified& verified)
      : options_(options),
        verified_(verified),
        verdict_(verified.verdict),
        replay_(read_replay(program.simulations, log)),
        context_{program, log, replay_, options} {}

  void run() {
    plan();
    make_replays();
    if (plain_.end.failure) {
      result_of(run_check()) = run_check().failed(finding_of(*plain_.end.failure));
    } else {
      judge();
      if (!mismatches_.empty()) isolate();
    }
    report();
  }

 private:
  // A check that is to run, with the replay of its own if it has one.
  struct Planned {
    const Check* check;
    bool has_trials;
    std::function<Trace()> own_replay;
    Trace own_trace;
  };

  void plan();

  void make_replays();

  void judge();
  void judge_trial(const Trial& trial, const Trace& trace);
  bool is_from_one_time_draws(const Trial& trial, const Trace& trace, Divergence divergence) const;
  bool needs_a_later_run() const;
  Side later_side(std::optional<std::time_t> than, bool zero_the_heap) const;

  void isolate();
  void retry_singly();
  void retry(const Mismatch& mismatch, const Trace& plain);
  bool follows_the_trial(const Side& trial, const Trace& plain, const LocateOptions& options) const;
  void blame(const Check& check, Finding finding);
  void blame_chance(Finding finding, std::string note);
  LocateOptions locate_options() const;

  void report();

  CheckResult& result_of(const Check& check) {
    return results_.try_emplace(&check, check.passed()).first->second;
  }

  bool has_failed(const Check& check) const {
    const auto found = results_.find(&check);
    return found != results_.end() && found->second.outcome == Outcome::failed;
  }

  void share_time(const Checks& checks, double seconds) {
    for (const Check* check : checks)
      seconds_[check] += seconds / static_cast<double>(checks.size());
  }

  const VerifyOptions& options_;
  Verified& verified_;
  Verdict& verdict_;
  Replay replay_;
  CheckContext context_;

  std::vector<Planned> planned_;
  std::vector<Trial> trials_;
  std::time_t started_ = 0;
  bool golden_is_new_ = false;

  Trace plain_;
  std::vector<Trace> trial_traces_;

  std::vector<Mismatch> mismatches_;
  const Check* culprit_ = nullptr;  // The first check that was blamed for a mismatch.
  bool varies_ = false;             // Two runs that were alike differed.
  bool is_intermittent_ = false;    // It varies, though the two runs made to test that agreed.

  // These are looked up and never walked, since a report goes in the order of the table.
  std::map<const Check*, CheckResult> results_;
  std::map<const Check*, CheckResult> retried_;
  std::map<const Check*, std::string> skip_reasons_;
  std::map<const Check*, double> seconds_;
};

// 1. Plan: which checks apply, and which replays they need.

// One in each part of the run, at a seeded place, so that they miss any weekly or monthly rhythm.
Ranges reload_ticks(const Replay& replay) {
  Ranges ticks;
  const std::uint64_t length = replay.last_tick - replay.first_tick();
  for (std::uint64_t part = 0; part < reload_count && length > 0; ++part) {
    const std::uint64_t within = mix_bits(replay.seed + part + 1) % length;
    ticks.add(replay.first_tick() + 1 + (part * length + within) / reload_count);
  }
  return ticks;
}

Ranges windows_after(std::uint64_t first_tick, const Ranges& reloads) {
  Ranges windows;
  for (std::uint64_t tick = first_tick; tick != never; tick = reloads.next_from(tick + 1)) {
    windows.add(tick, tick + window_ticks);
  }
  return windows;
}

bool is_under_a_second_old(const fs::path& file) {
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(file, missing);
  return !missing &&
         std::chrono::abs(fs::file_time_type::clock::now() - written) < std::chrono::seconds(1);
}

void Verifier::plan() {
  verdict_.ticks = replay_.last_tick - replay_.first_tick();
  if (replay_.was_cut) verdict_.notes.push_back(cut_log_notice(replay_));
  context_.reload_ticks = options_.thorough ? Ranges::all() : reload_ticks(replay_);
  context_.request.hash_ticks = options_.thorough
                                    ? Ranges::all()
                                    : windows_after(replay_.first_tick(), context_.reload_ticks);
  context_.request.timeout_seconds = options_.timeout_seconds;

  Trial disturbed{.name = "in a disturbed process"};
  for (const Check* check : all_checks()) {
    if (!options_.wants(*check)) continue;
    if (std::string reason = check->why_skipped(context_); !reason.empty()) {
      skip_reasons_[check] = std::move(reason);
      continue;
    }
    std::vector<Trial> trials = check->trials(context_);
    planned_.push_back({check, !trials.empty(), check->own_replay(context_)});
    const DisturbanceCheck* disturbance = check->as_disturbance();
    if (disturbance != nullptr) disturbed.variation.disturbances.push_back(disturbance);
    for (Trial& trial : trials)
      (disturbance != nullptr ? disturbed.parts : trials_).push_back(std::move(trial));
  }
  if (!disturbed.parts.empty()) {
    disturbed.check = disturbed.parts.front().check;
    trials_.push_back(std::move(disturbed));
  }
  started_ = std::time(nullptr);
  golden_is_new_ =
      options_.wants(golden_check()) && is_under_a_second_old(golden_path_of(context_.log));
}

// 2. Replay: the plain run, the trials and the checks' own replays, several at a time.

void Verifier::make_replays() {
  std::atomic<bool> plain_failed = false;
  std::vector<std::function<void()>> jobs;
  jobs.emplace_back([&] {
    TraceRequest request = context_.request;
    request.probes = all_probes();
    request.series = options_.series;
    plain_ = context_.plain_side().trace(request);
    plain_failed = plain_.end.failure.has_value();
  });
  trial_traces_.resize(trials_.size());
  for (std::size_t i = 0; i < trials_.size(); ++i) {
    jobs.emplace_back(
        [this, i] { trial_traces_[i] = context_.side_of(trials_[i]).trace(context_.request); });
  }
  Checks of_plain_run;
  for (Planned& each : planned_) {
    if (each.own_replay) {
      jobs.emplace_back([&each] { each.own_trace = each.own_replay(); });
    } else if (!each.has_trials) {
      of_plain_run.push_back(each.check);
    }
  }
  for_each_job(jobs.size(), [&](std::size_t i) {
    if (!plain_failed) jobs[i]();
  });
  share_time(plain_failed ? Checks{&run_check()} : of_plain_run, plain_.seconds);
  verdict_.builds[context_.program.name] = plain_.header.build;
}

// 3. Judge: compare each trial with the plain run, and ask each check for its own result.

void Verifier::judge() {
  expect_some_field(plain_);
  verdict_.hash = plain_.samples.back().hash;
  verdict_.plots = plots_of(plain_);
  verified_.golden = golden_of(plain_);
  for (std::size_t i = 0; i < trials_.size(); ++i) judge_trial(trials_[i], trial_traces_[i]);
  for (const Planned& each : planned_) {
    const Stopwatch stopwatch;
    const Trace& trace = each.own_replay ? each.own_trace : plain_;
    if (std::optional<CheckResult> result = each.check->judge(context_, trace, verified_)) {
      // A check with trials may judge as well, and then both count.
      result->comparisons += result_of(*each.check).comparisons;
      result_of(*each.check) = std::move(*result);
    }
    share_time({each.check}, each.own_trace.seconds + stopwatch.seconds());
  }
  if (needs_a_later_run()) {
    const Side later = later_side(started_, false);
    judge_trial({.check = &repeat_check(), .name = later.name, .only_starts_later = true},
                later.trace(context_.request));
  }
}

void Verifier::judge_trial(const Trial& trial, const Trace& trace) {
  Comparison comparison({.same_source = true});
  std::optional<Divergence> divergence = comparison.first_divergence(plain_, trace);
  const bool ignores_draws = divergence && is_from_one_time_draws(trial, trace, *divergence);
  if (ignores_draws) {
    comparison = Comparison({.same_source = true, .ignores_draws = true});
    divergence = comparison.first_divergence(plain_, trace);
  }
  Checks served;
  for (const Trial& part : trial.parts) served.push_back(part.check);
  if (served.empty()) served.push_back(trial.check);
  share_time(served, trace.seconds);
  const std::vector<std::string>& applied = trace.end.disturbed;
  for (const Check* check : served) {
    const DisturbanceCheck* disturbance = check->as_disturbance();
    if (disturbance == nullptr || trace.end.failure ||
        std::count(applied.begin(), applied.end(), check->name()) > 0) {
      result_of(*check).comparisons += comparison.count();
    } else {
      skip_reasons_[check] = disturbance->why_ineffective();
    }
  }
  if (!divergence) return;
  Finding seen = explain(comparison, {plain_, trace}, *divergence);
  seen.a = context_.plain_side().name;
  seen.b = trial.name;
  mismatches_.push_back({trial, std::move(seen), ignores_draws});
}

// A game may fill a table once in a process, from a generator of its own. Those draws show only in
// the first run, in whichever tick or frame needs the table first, and are no fault. They are told
// from real ones by this: the states agree, and so do the draws once a run has come before.
bool Verifier::is_from_one_time_draws(const Trial& trial, const Trace& trace,
                                      Divergence divergence) const {
  if (trial.only_starts_later || !trial.variation.disturbances.empty()) return false;
  const std::optional<Divergence> of_states =
      Comparison({.same_source = true, .ignores_draws = true}).first_divergence(plain_, trace);
  if (of_states && of_states->tick <= divergence.tick) return false;

  const auto agree = [&](const Trace& a, const Trace& b) {
    const std::optional<Divergence> found =
        Comparison({.same_source = true}).first_divergence(a, b);
    return !found || (of_states && found->tick >= of_states->tick);
  };
  const auto replay_after = [&](std::uint64_t earlier_runs) {
    std::array<Trial, 2> trials{Trial{}, trial};
    for (Trial& each : trials) {
      each.variation.earlier_runs = each.variation.earlier_runs.value_or(0) + earlier_runs;
    }
    return trace_both(context_.side_of(trials[0]), context_.request, context_.side_of(trials[1]),
                      context_.request);
  };
  // Such draws are made the same way every time, where those of a race are not.
  const TracePair again = replay_after(0);
  if (!agree(plain_, again.a) || !agree(trace, again.b)) return false;
  const TracePair later = replay_after(1);
  return agree(later.a, later.b);
}

// A clock that counts seconds shows only in runs that start in different seconds. An older golden
// that agrees has already shown that there is none.
bool Verifier::needs_a_later_run() const {
  const bool is_in_doubt =
      golden_is_new_ || has_failed(golden_check()) || options_.is_asked_for(repeat_check());
  if (!is_in_doubt || !options_.wants(repeat_check()) || !mismatches_.empty()) return false;
  // A change of rules moves every golden, and a wait for each would make a large corpus crawl.
  constexpr int most_waits = 4;
  static std::atomic<int> waits = 0;
  return std::time(nullptr) != started_ || waits++ < most_waits;
}

// A plain run that starts in a later second than `than` or, if that is empty, than each request.
Side Verifier::later_side(std::optional<std::time_t> than, bool zero_the_heap) const {
  const auto trace = [than,
                      side = context_.plain_side(zero_the_heap)](const TraceRequest& request) {
    // The other side starts a moment after we are asked, so count from a little later.
    constexpr auto moment = std::chrono::milliseconds(100);
    if (!than) std::this_thread::sleep_for(moment);
    const std::time_t start = than.value_or(std::time(nullptr));
    while (std::time(nullptr) == start) std::this_thread::sleep_for(moment / 10);
    return side.trace(request);
  };
  return {"the same run, a second later", trace};
}

// 4. Isolate and locate: one fault can make several trials differ. Find the checks that are really
// to blame, and narrow each mismatch to its tick, system, draw and fields.

void Verifier::isolate() {
  const Stopwatch stopwatch;
  if (options_.locate) {
    retry_singly();
  } else {
    for (const Mismatch& each : mismatches_) blame(*each.trial.check, each.seen);
  }
  REPRISE_ASSERT(culprit_ != nullptr);

  Checks blamed;
  for (const Check* check : all_checks()) {
    const auto retried = retried_.find(check);
    if (retried == retried_.end()) continue;
    CheckResult& result = retried->second;
    if (result.outcome == Outcome::skipped) result = check->waiting_for(*culprit_);
    if (result.outcome == Outcome::failed) blamed.push_back(check);
    result.comparisons = result_of(*check).comparisons;
    result_of(*check) = std::move(result);
  }
  share_time(blamed, stopwatch.seconds());

  for (const Check* check : all_checks()) {
    if (!has_failed(*check)) continue;
    const FailureMeaning meaning = check->meaning();
    if (varies_ && meaning.needs_repeatable_runs) {
      result_of(*check) = check->waiting_for(repeat_check());
    } else if (meaning.relies_on != nullptr && has_failed(*meaning.relies_on)) {
      result_of(*check) = check->waiting_for(*meaning.relies_on);
    }
  }
}

// Splits shared replays into their parts. Those come first, led by any whose fault would make
// every other trial differ too.
std::vector<Mismatch> one_variation_each(const std::vector<Mismatch>& mismatches) {
  std::vector<Mismatch> single;
  for (const Mismatch& mismatch : mismatches) {
    for (const Trial& part : mismatch.trial.parts)
      single.push_back({part, mismatch.seen, mismatch.ignores_draws});
  }
  std::stable_partition(single.begin(), single.end(), [](const Mismatch& mismatch) {
    return mismatch.trial.check->meaning().spoils_other_trials;
  });
  for (const Mismatch& mismatch : mismatches) {
    if (mismatch.trial.parts.empty()) single.push_back(mismatch);
  }
  return single;
}

// Every replay here has a zeroed heap, so that an uninitialised read fails one check and not all.
void Verifier::retry_singly() {
  Located control =
      locate(context_.plain_side(true), later_side(std::nullopt, true), locate_options());
  const bool plain_runs_differ = control.finding.has_value();
  if (plain_runs_differ) {
    blame_chance(std::move(*control.finding),
                 "two plain runs differ: a clock, a random device, an address, or a race "
                 "between threads");
  }
  for (const Mismatch& mismatch : one_variation_each(mismatches_))
    retry(mismatch, control.first_pass.a);
  if (culprit_ == nullptr) {
    // A mismatch that was seen once is a failure, even if it never comes again.
    blame_chance(mismatches_.front().seen,
                 "seen once, and not in a second try: a race, a clock, an address or "
                 "uninitialised memory");
  }
  is_intermittent_ = varies_ && !plain_runs_differ;
}

void Verifier::retry(const Mismatch& mismatch, const Trace& plain) {
  const Trial& trial = mismatch.trial;
  const Check& check = *trial.check;
  CheckResult& result = retried_.try_emplace(&check, check.skipped({})).first->second;
  const FailureMeaning so_far = culprit_ != nullptr ? culprit_->meaning() : FailureMeaning{};
  if (result.outcome == Outcome::failed || varies_ || so_far.spoils_other_trials) return;

  LocateOptions options = locate_options();
  options.compare.ignores_draws = mismatch.ignores_draws;
  options.build_differences.math_libraries = check.meaning().may_be_math_library;
  const Side side = context_.side_of(trial, true);
  std::optional<Finding> finding = locate(context_.plain_side(true), side, options,
                                          TracePair{plain, side.trace(options.request)})
                                       .finding;
  if (!finding) {
    // It is cleared if it only shared a replay that differed, or if the culprit explains it.
    if (check.as_disturbance() != nullptr || so_far.is_cured_by_holding_steady)
      result.outcome = Outcome::passed;
  } else if (!follows_the_trial(side, plain, options)) {
    blame_chance(std::move(*finding),
                 "the result varies from run to run, so what b varied may be innocent: a "
                 "race, a clock, a random device or an address");
  } else {
    if (!trial.hint.empty()) finding->notes.push_back(trial.hint);
    blame(check, std::move(*finding));
  }
}

// A fault that strikes now and then may have struck this trial by chance. It would strike plain
// runs as often, so six more mismatches with none of theirs is chance once in 64 times at most.
bool Verifier::follows_the_trial(const Side& trial, const Trace& plain,
                                 const LocateOptions& options) const {
  constexpr int mismatches_needed = 6;
  constexpr int most_rounds = 16;
  const auto differs = [&](const Trace& trace) {
    return Comparison(options.compare).first_divergence(plain, trace).has_value();
  };
  const Side control = context_.plain_side(true);
  int mismatches = 0;
  for (int round = 0; round < most_rounds && mismatches < mismatches_needed; ++round) {
    const TracePair traces = trace_both(control, options.request, trial, options.request);
    if (differs(traces.a)) return false;
    if (differs(traces.b)) ++mismatches;
  }
  return mismatches == mismatches_needed;
}

void Verifier::blame(const Check& check, Finding finding) {
  retried_[&check] = check.failed(std::move(finding));
  if (culprit_ == nullptr) culprit_ = &check;
}

// Runs that were alike differed, so no variation is to blame and no comparison can be trusted.
void Verifier::blame_chance(Finding finding, std::string note) {
  finding.notes.push_back(std::move(note));
  varies_ = true;
  blame(repeat_check(), std::move(finding));
}

LocateOptions Verifier::locate_options() const {
  return {.compare = {.same_source = true}, .request = context_.request};
}

// 5. Report: a result for each check, with the command that reproduces a failure.

void Verifier::report() {
  for (const Check* check : all_checks()) {
    const auto reason = skip_reasons_.find(check);
    if (reason != skip_reasons_.end() && !has_failed(*check))
      result_of(*check) = check->skipped(reason->second);
    if (!results_.contains(check)) continue;
    CheckResult& result = verdict_.checks.emplace_back(std::move(result_of(*check)));
    result.add_time(seconds_[check]);
    if (result.finding) {
      // A fault that strikes now and then has more chances to show among all the replays.
      const bool is_by_chance = is_intermittent_ && check == &repeat_check();
      result.finding->reproduce = verify_command_line(context_.program, context_.log, options_,
                                                      is_by_chance ? nullptr : check);
      check->advise(context_, *result.finding);
    }
    if (result.outcome == Outcome::skipped && options_.requires_check(*check)) {
      result.outcome = Outcome::failed;
      result.note = "required, but skipped: " + result.note;
    }
  }
}

}  // namespace

Verified verify_log(const Program& program, const fs::path& log, const VerifyOptions& options) {
  Verified verified;
  verified.verdict.log = log.string();
  try {
    Verifier(program, log, options, verified).run();
  } catch (const Error& error) {
    verified.verdict.error = error.what();
    verified.golden.reset();
  }
  return verified;
}

std::string verify_command_line(const Program& program, const fs::path& log, VerifyOptions options,
                                const Check* check) {
  options.required.clear();
  if (check != nullptr) {
    options.only = {check};
    options.skip.clear();
    if (check != &rates_check()) options.rates.clear();
  } else if (options.only.empty() && options.wants(golden_check())) {
    options.skip.push_back(&golden_check());
  }
  CommandLine command = to_arguments(options_of(options));
  command.insert(command.begin(), {program.name, "verify", as_argument(log)});
  return shell_text(command);
}

}  // namespace reprise
