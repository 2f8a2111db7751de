#include <reprise/checks/verify.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/blame.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/compare/golden_diff.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <algorithm>
#include <atomic>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// A change of rules moves every golden, and a wait for each would make a large corpus crawl.
bool can_afford_to_pass(std::time_t second) {
  constexpr int most_waits = 4;
  static std::atomic<int> waits = 0;
  return std::time(nullptr) != second || waits++ < most_waits;
}

class Verifier {
 public:
  Verifier(const Program& program, const fs::path& log, const VerifyOptions& options,
           Verified& verified)
      : options_(options),
        verified_(verified),
        verdict_(verified.verdict),
        sides_{program, log},
        replay_(read_replay(program.simulations, log)),
        plan_(plan_checks(replay_, options)) {}

  void run() {
    verdict_.ticks = replay_.last_tick - replay_.first_tick();
    if (replay_.was_cut) verdict_.notes.push_back(cut_log_notice(replay_));
    const std::time_t started = std::time(nullptr);
    const bool golden_is_new = is_golden_under_a_second_old();
    make_replays();
    share_time(checks_of_plain_replay(), plain_.seconds);
    verdict_.builds[sides_.program.name] = plain_.header.build;
    if (plain_.end.failure) {
      result(check_name::run) = failed(check_name::run, finding_of(*plain_.end.failure));
      return finish();
    }
    expect_some_field(plain_);
    // A run that did not crash has compared nothing, so it counts only if the user named this
    // check.
    result(check_name::run).comparisons = options_.is_asked_for(check_name::run) ? 1 : 0;
    verdict_.hash = plain_.samples.back().hash;
    verdict_.plots = plots_of(plain_);
    verified_.golden = golden_of(plain_);
    for (const auto& [check, probe] : plain_.end.probes) judge_probe(check, probe);
    judge_catch_up();
    for (std::size_t i = 0; i < plan_.trials.size(); ++i) judge_trial(plan_.trials[i], traces_[i]);
    const bool golden_differs = options_.wants(check_name::golden) && !judge_golden();

    // A clock that counts seconds shows only across a second. A golden from before spans one.
    if ((golden_is_new || golden_differs || options_.is_asked_for(check_name::repeat)) &&
        options_.wants(check_name::repeat) && mismatches_.empty() && can_afford_to_pass(started)) {
      const Side later = sides_.later(started);
      judge_trial({std::string(check_name::repeat), later.name, {}}, later.trace(plan_.scope));
    }
    judge_mismatches();
    finish();
  }

 private:
  static CheckResult failed(std::string_view check, Finding finding) {
    return {std::string(check), Outcome::failed, 0, {}, std::move(finding)};
  }

  CheckResult& result(std::string_view check) {
    CheckResult& found = results_[std::string(check)];
    found.check = check;
    return found;
  }

  void share_time(const std::vector<std::string>& checks, double seconds) {
    for (const std::string& check : checks) {
      seconds_[check] += seconds / static_cast<double>(checks.size());
    }
  }

  std::vector<std::string> checks_of_plain_replay() const {
    std::vector<std::string> checks{std::string(check_name::run)};
    if (plain_.end.failure) return checks;
    if (options_.wants(check_name::golden)) checks.emplace_back(check_name::golden);
    for (const auto& [check, probe] : plain_.end.probes) {
      if (options_.wants(check)) checks.push_back(check);
    }
    return checks;
  }

  bool is_golden_under_a_second_old() const {
    std::error_code missing;
    const fs::file_time_type written = fs::last_write_time(golden_path_of(sides_.log), missing);
    return !missing && options_.wants(check_name::golden) &&
           std::chrono::abs(fs::file_time_type::clock::now() - written) < std::chrono::seconds(1);
  }

  void make_replays() {
    if (!plan_.disturbances.empty()) {
      plan_.trials.push_back({plan_.disturbances.front(), "in a disturbed process", {}});
      plan_.trials.back().variation.disturbances = plan_.disturbances;
    }
    traces_.resize(plan_.trials.size());
    std::atomic<bool> plain_failed = false;
    for_each_job(1 + traces_.size() + (plan_.catches_up ? 1 : 0), [&](std::size_t job) {
      Scope scope = plan_.scope;
      if (job == 0) {
        scope.probe = true;
        scope.series = options_.series;
        plain_ = sides_.plain().trace(scope);
        plain_failed = plain_.end.failure.has_value();
      } else if (plain_failed) {
        return;
      } else if (job <= traces_.size()) {
        traces_[job - 1] = sides_.of(plan_.trials[job - 1]).trace(scope);
      } else {
        scope.catch_up = true;
        scope.until = replay_.first_tick();  // The check makes its own runs.
        caught_up_ = sides_.plain().trace(scope);
      }
    });
  }

  void judge_probe(const std::string& check, const ProbeResult& probe) {
    if (!options_.wants(check)) return;
    if (probe.fault) {
      const Stopwatch stopwatch;
      const bool can_trace_back = options_.locate && check != check_name::catch_up;
      result(check) = failed(
          check, can_trace_back ? trace_back(sides_.plain(), plan_.scope, check, *probe.fault)
                                : finding_of(*probe.fault));
      share_time({check}, stopwatch.seconds());
    } else {
      result(check).note = probe.note;
    }
    result(check).comparisons = probe.looks;
  }

  void judge_catch_up() {
    if (!plan_.catches_up) return;
    const std::string check(check_name::catch_up);
    share_time({check}, caught_up_.seconds);
    const ProbeResult& probe = caught_up_.end.probes[check];
    if (caught_up_.end.failure) {
      result(check) = failed(check, finding_of(*caught_up_.end.failure));
    } else if (probe.looks == 0 && !probe.fault) {
      result(check) = {check, Outcome::skipped, 0, "every tick of the log has an input", {}};
    } else {
      judge_probe(check, probe);
    }
  }

  void judge_trial(Trial trial, const Trace& trace) {
    Comparison comparison({.same_source = true});
    std::optional<Parting> parting = comparison.first_parting(plain_, trace);
    const bool ignores_draws = parting && is_from_one_time_draws(trial, trace, *parting);
    if (ignores_draws) {
      comparison = Comparison({.same_source = true, .ignores_draws = true});
      parting = comparison.first_parting(plain_, trace);
    }
    std::vector<std::string>& kinds = trial.variation.disturbances;
    share_time(kinds.empty() ? std::vector{trial.check} : kinds, trace.seconds);
    if (kinds.empty()) result(trial.check).comparisons += comparison.count();
    const std::vector<std::string>& took = trace.end.disturbed;
    for (const std::string& kind : kinds) {
      if (trace.end.failure || std::count(took.begin(), took.end(), kind) > 0) {
        result(kind).comparisons += comparison.count();
      } else {
        plan_.skipped.push_back(
            {kind, Outcome::skipped, 0, std::string(why_undisturbed(kind)), {}});
      }
    }
    if (!parting) return;
    Finding seen = explain(comparison, {plain_, trace}, *parting);
    seen.a = sides_.plain().name;
    seen.b = trial.name;
    mismatches_.push_back({std::move(trial), std::move(seen), ignores_draws});
  }

  // A table that a process makes once, from a generator of its own, draws in the first run alone,
  // or in whichever of a tick and a frame needs it first. Runs that follow another draw alike.
  bool is_from_one_time_draws(const Trial& trial, const Trace& trace, Parting parting) const {
    const bool only_starts_later =
        trial.check == check_name::repeat && !trial.variation.earlier_runs;
    if (only_starts_later || !trial.variation.disturbances.empty()) return false;
    const std::optional<Parting> of_states =
        Comparison({.same_source = true, .ignores_draws = true}).first_parting(plain_, trace);
    if (of_states && of_states->tick <= parting.tick) return false;

    const auto agree = [&](const Trace& a, const Trace& b) {
      const std::optional<Parting> found = Comparison({.same_source = true}).first_parting(a, b);
      return !found || (of_states && found->tick >= of_states->tick);
    };
    const auto replay_after = [&](std::uint64_t earlier_runs) {
      std::array<Trial, 2> trials{Trial{}, trial};
      for (Trial& each : trials) {
        each.variation.earlier_runs = each.variation.earlier_runs.value_or(0) + earlier_runs;
      }
      return trace_both(sides_.of(trials[0]), plan_.scope, sides_.of(trials[1]), plan_.scope);
    };
    // Such draws are made the same way every time, where those of a race are not.
    const TracePair again = replay_after(0);
    if (!agree(plain_, again.a) || !agree(trace, again.b)) return false;
    const TracePair later = replay_after(1);
    return agree(later.a, later.b);
  }

  bool judge_golden() {
    const fs::path path = golden_path_of(sides_.log);
    try {
      if (!fs::exists(path)) {
        throw Error(formatted("{}: the golden is missing; write it with: {}", path.string(),
                              shell_text({sides_.program.name, "bless", sides_.log.string()})));
      }
      const Golden stored = read_golden(path);
      std::optional<Finding> finding = compare_with_golden(stored, plain_, replay_);
      if (finding) result(check_name::golden) = failed(check_name::golden, std::move(*finding));
      result(check_name::golden).comparisons = stored.checkpoints.size();
      const FieldHashes& paths = verified_.golden->end.paths;
      const auto sparse = std::find_if(paths.begin(), paths.end(),
                                       [](const auto& each) { return is_presence(each.first); });
      verified_.golden_is_outdated = stored.header.reprise_golden == 1 && sparse != paths.end();
      if (verified_.golden_is_outdated) {
        verdict_.notes.push_back(
            formatted("its golden does not record which elements have {}; bless adds that",
                      field_of(sparse->first)));
      }
      return !finding;
    } catch (const Error& error) {
      verdict_.error = error.what();
      return true;
    }
  }

  void judge_mismatches() {
    if (mismatches_.empty()) return;
    const Stopwatch stopwatch;
    Blamed blamed;
    if (options_.locate) {
      blamed = blame(sides_, plan_.scope, mismatches_);
    } else {
      for (Mismatch& each : mismatches_)
        blamed.results.push_back(failed(each.trial.check, each.seen));
    }
    std::vector<std::string> culprits;
    for (CheckResult& each : blamed.results) {
      if (each.outcome == Outcome::failed) culprits.push_back(each.check);
      each.comparisons = result(each.check).comparisons;
      result(each.check) = each;
    }
    share_time(culprits, stopwatch.seconds());
    is_intermittent_ = blamed.is_intermittent;
    if (blamed.varies) {
      excuse(check_name::golden, check_name::repeat);
      excuse(check_name::catch_up, check_name::repeat);
    } else if (has_failed(check_name::reload)) {
      excuse(check_name::catch_up, check_name::reload);  // It advances a loaded save.
    }
  }

  bool has_failed(std::string_view check) const {
    const auto found = results_.find(std::string(check));
    return found != results_.end() && found->second.outcome == Outcome::failed;
  }

  void excuse(std::string_view check, std::string_view culprit) {
    if (has_failed(check))
      result(check) = {std::string(check), Outcome::skipped, 0, waiting_for(culprit), {}};
  }

  void add_next_steps(const std::string& check, Finding& finding) const {
    // A fault that strikes now and then has more chances among all the replays.
    const bool is_by_chance = is_intermittent_ && check == check_name::repeat;
    finding.reproduce =
        verify_command_line(sides_.program, sides_.log, options_, is_by_chance ? "" : check);
    if (check != check_name::golden) return;
    const std::string& program = sides_.program.name;
    const std::string log = as_argument(sides_.log);
    // Bisect replays one log on every commit, so it cannot find an edit of that log.
    if (finding.cause != edited_log_cause) {
      finding.advice.push_back(formatted("to find the commit, add a --good one to: {}",
                                         shell_text({program, "bisect", log, "--bad", "HEAD"})));
    }
    finding.advice.push_back("if the change is meant: " + shell_text({program, "bless", log}));
  }

  void finish() {
    for (CheckResult& skipped : plan_.skipped) {
      if (result(skipped.check).outcome != Outcome::failed) result(skipped.check) = skipped;
    }
    for (const std::string_view check : check_name::all) {
      const auto found = results_.find(std::string(check));
      if (found == results_.end()) continue;
      CheckResult& each = verdict_.checks.emplace_back(std::move(found->second));
      each.add_time(seconds_[each.check]);
      if (each.finding) add_next_steps(each.check, *each.finding);
      const std::vector<std::string>& required = options_.required;
      if (each.outcome == Outcome::skipped && std::count(required.begin(), required.end(), check)) {
        each.outcome = Outcome::failed;
        each.note = "required, but skipped: " + each.note;
      }
    }
  }

  const VerifyOptions& options_;
  Verified& verified_;
  Verdict& verdict_;
  TrialSides sides_;
  Replay replay_;
  Plan plan_;
  Trace plain_;
  Trace caught_up_;
  std::vector<Trace> traces_;
  std::vector<Mismatch> mismatches_;
  std::map<std::string, CheckResult> results_;
  std::map<std::string, double> seconds_;  // By check.
  bool is_intermittent_ = false;
};

}  // namespace

std::string verify_command_line(const Program& program, const fs::path& log, VerifyOptions options,
                                const std::string& check) {
  options.required.clear();
  if (!check.empty()) {
    options.only = {check};
    options.skip.clear();
    if (check != check_name::rates) options.rates.clear();
  } else if (options.only.empty() && options.wants(check_name::golden)) {
    options.skip.emplace_back(check_name::golden);
  }
  CommandLine command = to_arguments(options_of(options));
  command.insert(command.begin(), {program.name, "verify", as_argument(log)});
  return shell_text(command);
}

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

}  // namespace reprise
