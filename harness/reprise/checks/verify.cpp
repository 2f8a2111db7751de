// The path of one verify, in order: plan, replay, compare, isolate, judge, report. What each check
// varies, and what its mismatch means, is in that check's own file.
#include <reprise/checks/verify.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/isolate.hpp>
#include <reprise/checks/plan.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/checks/uncovered_globals.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/compare/golden_diff.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace reprise {
namespace {

namespace fs = std::filesystem;

class Verifier {
 public:
  Verifier(const Program& program, const fs::path& log, const VerifyOptions& options,
           Verified& verified)
      : options_(options),
        verified_(verified),
        verdict_(verified.verdict),
        replay_(read_replay(program.simulations, log)),
        context_{program, log, replay_, options,
                 known_failures_in(log.parent_path(), options.known).for_log(log)} {}

  void run() {
    plan();
    make_replays();
    if (plain_.end.failure) {
      result_of(run_check()) = run_check().failed(finding_of(*plain_.end.failure));
      seconds_[&run_check()] = plain_.seconds;
    } else {
      expect_some_field(plain_);
      for (MadeReplay& each : made_) compare(each);
      if (!mismatches_.empty()) isolate_mismatches();
      judge();
    }
    report();
  }

 private:
  struct MadeReplay {
    const SharedReplay* planned;
    Trace trace;
    bool has_matched = false;
  };

  void plan();

  void make_replays();
  void make_plain_run();
  Trace timed_trace(const SharedReplay& replay) const;

  void compare(MadeReplay& made);
  void compare_earlier_run(const MadeReplay& made);
  bool is_from_one_time_draws(const MadeReplay& made, Divergence divergence) const;

  void isolate_mismatches();

  void judge();
  const Trace* clean_probe_for(const Check& check) const;

  void report();
  void advise(const Check& check, Finding& finding) const;

  CheckResult& result_of(const Check& check) {
    return results_.try_emplace(&check, check.passed()).first->second;
  }

  void share_time(const Checks& checks, double seconds) {
    for (const Check* check : checks)
      seconds_[check] += seconds / static_cast<double>(checks.size());
  }

  void add_times(const Trace& trace) {
    for (const auto& [activity, seconds] : trace.end.times) verdict_.times[activity] += seconds;
  }

  const VerifyOptions& options_;
  Verified& verified_;
  Verdict& verdict_;
  Replay replay_;
  CheckContext context_;

  Checks planned_;
  ReplayPlan plan_{context_};

  Trace plain_;
  std::atomic<bool> has_plain_run_failed_ = false;
  std::vector<MadeReplay> made_;

  std::vector<Mismatch> mismatches_;
  Isolated isolated_;

  CheckResults results_;
  std::map<const Check*, std::string> skip_reasons_;
  std::map<const Check*, double> seconds_;
};

// 1. Plan: which checks apply, and which replays their trials share.

Checks those_that_save(Checks checks, bool is_wanted) {
  std::erase_if(checks, [&](const Check* check) { return check->needs_save_ticks() != is_wanted; });
  return checks;
}

void Verifier::plan() {
  verdict_.ticks = replay_.last_tick - replay_.first_tick();
  if (replay_.was_cut) verdict_.notes.push_back(cut_log_notice(replay_));
  if (options_.thorough) context_.request.hash_ticks = Ranges::all();
  context_.request.timeout_seconds = options_.timeout_seconds;
  for (const Check* check : all_checks()) {
    if (!options_.wants(*check)) continue;
    if (std::string reason = check->why_skipped(context_); !reason.empty()) {
      skip_reasons_[check] = std::move(reason);
    } else {
      planned_.push_back(check);
    }
  }
  plan_.add(those_that_save(planned_, false));
}

// 2. Replay. The plain run shows where to save, so only the lane that needs none runs beside it.

void Verifier::make_replays() {
  MadeReplay second_run{&plan_.lane(ReplayLane::second_run)};
  const bool has_second_run = !second_run.planned->trials.empty();
  for_each_job(has_second_run ? 2 : 1, [&](std::size_t job) {
    if (job == 1) {
      if (!has_plain_run_failed_) second_run.trace = timed_trace(*second_run.planned);
      return;
    }
    make_plain_run();
    has_plain_run_failed_ = plain_.end.failure.has_value();
    if (has_plain_run_failed_) return;
    context_.save_ticks = choose_save_ticks(replay_, plain_, options_.thorough);
    plan_.add(those_that_save(planned_, true));
    for (const SharedReplay* each : plan_.other_replays()) made_.push_back({each});
    for_each_job(made_.size(),
                 [&](std::size_t i) { made_[i].trace = timed_trace(*made_[i].planned); });
  });
  if (has_second_run) made_.push_back(std::move(second_run));
}

void Verifier::make_plain_run() {
  TraceRequest request = context_.request;
  request.series = options_.series;
  request.times = true;
  for (const Check* check : planned_) {
    if (check->probe() != nullptr) request.probes.push_back(check->probe());
  }
  if (!those_that_save(planned_, true).empty()) request.probes.push_back(&rare_changes_probe);
  if (options_.lists_globals) request.probes.push_back(&uncovered_globals_probe);
  plain_ = context_.plain_side().trace(request);
  verdict_.builds[context_.program.name] = plain_.header.build;
  add_times(plain_);
}

Trace Verifier::timed_trace(const SharedReplay& replay) const {
  TraceRequest request = context_.request;
  request.times = true;
  return context_.side_of({}, replay.setup).trace(request);
}

// 3. Compare each shared replay with the plain run.

void Verifier::compare(MadeReplay& made) {
  const Trace& trace = made.trace;
  Comparison comparison({.same_source = true});
  std::optional<Divergence> divergence = comparison.first_divergence(plain_, trace);
  const bool ignores_draws = divergence && is_from_one_time_draws(made, *divergence);
  if (ignores_draws) {
    comparison = Comparison({.same_source = true, .ignores_draws = true});
    divergence = comparison.first_divergence(plain_, trace);
  }
  Checks served;
  for (const Trial* trial : made.planned->trials) served.push_back(trial->check);
  share_time(served, trace.seconds);
  add_times(trace);
  const std::vector<std::string>& applied = trace.end.disturbed;
  for (const Check* check : served) {
    const DisturbanceCheck* disturbance = check->as_disturbance();
    if (disturbance == nullptr || trace.end.failure ||
        std::count(applied.begin(), applied.end(), check->name()) > 0) {
      result_of(*check).comparisons += comparison.count();
      if (disturbance != nullptr) result_of(*check).note = disturbance->weakness();
    } else {
      skip_reasons_[check] = disturbance->why_ineffective();
    }
  }
  made.has_matched = !divergence;
  if (divergence) {
    Finding seen = explain(comparison, {plain_, trace}, *divergence);
    seen.a = context_.plain_side().name;
    seen.b = made.planned->name();
    // What the earlier run varied may be what the later one suffered from.
    mismatches_.push_back(
        {made.planned->trials, made.planned->of_earlier_run, std::move(seen), ignores_draws});
  }
  compare_earlier_run(made);
}

void Verifier::compare_earlier_run(const MadeReplay& made) {
  const Trials& trials = made.planned->of_earlier_run;
  std::uint64_t agreed = replay_.first_tick();
  for (const auto& [tick, hash] : made.trace.end.earlier_hashes) {
    for (const Trial* trial : trials) ++result_of(*trial->check).comparisons;
    if (plain_.find(tick)->hash == hash) {
      agreed = tick;
      continue;
    }
    const Finding seen{.tick = tick,
                       .since = agreed,
                       .a = context_.plain_side().name,
                       .b = "an earlier run in another process"};
    if (made.has_matched) mismatches_.push_back({made.planned->trials, trials, seen});
    return;
  }
}

// A game may fill a table once in a process, from a generator of its own. Those draws show only in
// the first run, in whichever tick or frame needs the table first, and are no fault. They are told
// from real ones by this: the states agree, and so do the draws once a run has come before.
bool Verifier::is_from_one_time_draws(const MadeReplay& made, Divergence divergence) const {
  const std::optional<Divergence> of_states =
      Comparison({.same_source = true, .ignores_draws = true}).first_divergence(plain_, made.trace);
  if (of_states && of_states->tick <= divergence.tick) return false;

  const auto agree = [&](const Trace& a, const Trace& b) {
    const std::optional<Divergence> found =
        Comparison({.same_source = true}).first_divergence(a, b);
    return !found || (of_states && found->tick >= of_states->tick);
  };
  const auto replay_after = [&](std::uint64_t earlier_runs) {
    const auto side = [&](TrialSetup setup) {
      setup.variation.earlier_runs = setup.variation.earlier_runs.value_or(0) + earlier_runs;
      return context_.side_of({}, setup);
    };
    return trace_both(side({}), context_.request, side(made.planned->setup), context_.request);
  };
  // Such draws are made the same way every time, where those of a race are not.
  const TracePair again = replay_after(0);
  if (!agree(plain_, again.a) || !agree(made.trace, again.b)) return false;
  const TracePair later = replay_after(1);
  return agree(later.a, later.b);
}

// 4. Isolate: find the checks to blame for the mismatches, and locate each.

void Verifier::isolate_mismatches() {
  const Stopwatch stopwatch;
  isolated_ = isolate(context_, plain_, mismatches_);
  Checks blamed;
  for (auto& [check, result] : isolated_.results) {
    if (result.outcome == Outcome::failed) blamed.push_back(check);
    result.comparisons = result_of(*check).comparisons;
    result_of(*check) = std::move(result);
  }
  share_time(blamed, stopwatch.seconds());
  verdict_.times["locating failures"] += stopwatch.seconds();
}

// 5. Judge: ask each check for what it needs no comparison for.

void Verifier::judge() {
  verdict_.hash = plain_.samples.back().hash;
  verdict_.plots = plots_of(plain_);
  verified_.golden = golden_with_assets(plain_, replay_.assets);
  if (const std::optional<std::uint64_t> hashed = plain_.end.ticks_hashed) {
    verdict_.notes.push_back(formatted(
        "to bound the bytes, only {} of its ticks were hashed, chosen by the seed", *hashed));
  }
  if (const auto globals = plain_.end.probes.find(std::string(uncovered_globals_probe.name));
      globals != plain_.end.probes.end())
    verdict_.notes.push_back(globals->second.note);
  Checks of_plain_run;
  for (const Check* check : planned_) {
    const Stopwatch stopwatch;
    const Trace* trace = &plain_;
    Trace own;
    if (const std::function<Trace()> own_replay = check->own_replay(context_)) {
      trace = clean_probe_for(*check);
      if (trace == nullptr) trace = &(own = own_replay());
    }
    std::optional<CheckResult> result = check->judge(context_, *trace, verified_);
    seconds_[check] += stopwatch.seconds();
    if (!result) continue;
    if (trace == &plain_) of_plain_run.push_back(check);
    // Its trial's failure stands, unless it has one of its own.
    if (result->outcome == Outcome::failed || !has_failed(results_, *check))
      result_of(*check) = std::move(*result);
    if (!has_failed(results_, *check)) continue;
    if (isolated_.varies && check->meaning().needs_repeatable_runs) {
      result_of(*check) = check->waiting_for(repeat_check());
    } else if (const Check* cause = failed_cause_of(results_, *check)) {
      result_of(*check) = check->waiting_for(*cause);
    }
  }
  share_time(of_plain_run, plain_.seconds);
}

const Trace* Verifier::clean_probe_for(const Check& check) const {
  for (const MadeReplay& made : made_) {
    const auto probe = made.trace.end.probes.find(std::string(check.name()));
    if (made.has_matched && probe != made.trace.end.probes.end() && !probe->second.fault) {
      return &made.trace;
    }
  }
  return nullptr;
}

// 6. Report: a result for each check, with the command that reproduces a failure.

void Verifier::report() {
  for (const Check* check : all_checks()) {
    const auto reason = skip_reasons_.find(check);
    if (reason != skip_reasons_.end() && !has_failed(results_, *check))
      result_of(*check) = check->skipped(reason->second);
    if (!results_.contains(check)) continue;
    CheckResult& result = verdict_.checks.emplace_back(std::move(result_of(*check)));
    result.add_time(seconds_[check]);
    // If runs vary, nothing else could be judged, and to accept that would pass anything.
    if (!isolated_.varies) context_.known.apply(result, verdict_);
    if (result.finding) advise(*check, *result.finding);
    if (result.outcome == Outcome::skipped && options_.requires_check(*check)) {
      result.outcome = Outcome::failed;
      result.note = "required, but skipped: " + result.note;
    }
  }
}

void Verifier::advise(const Check& check, Finding& finding) const {
  Checks& needed = verified_.needed_to_fail[&check] = {&check};
  if (isolated_.combinations.contains(&check)) needed = isolated_.combinations.at(&check);
  // A fault that strikes now and then has more chances to show among all the replays.
  const bool is_by_chance = isolated_.is_intermittent && &check == &repeat_check();
  const bool is_known = !isolated_.varies && context_.known.accepts(check.name(), finding);
  VerifyOptions options = options_;
  if (is_known) options.known = {.is_ignored = true};
  finding.reproduce = verify_command_line(context_.program, context_.log, options,
                                          is_by_chance ? Checks{} : needed);
  check.advise(context_, finding);
  if (!is_known && !isolated_.varies && can_be_known(check)) {
    finding.advice.push_back(formatted("to accept it for now, list it in {}: {}",
                                       known_failures_name,
                                       entry_that_accepts(check.name(), finding)));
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
                                const Checks& checks) {
  options.required.clear();
  if (!checks.empty()) {
    options.only = checks;
    options.skip.clear();
    if (!options.wants(rates_check())) options.rates.clear();
  } else if (options.only.empty() && options.wants(golden_check())) {
    options.skip.push_back(&golden_check());
  }
  CommandLine command = to_arguments(options_of(options));
  command.insert(command.begin(), {program.name, "verify", as_argument(log)});
  return shell_text(command);
}

}  // namespace reprise
