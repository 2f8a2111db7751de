#include <reprise/checks/verify.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/checks/blame.hpp>
#include <reprise/checks/golden_check.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/diagnose/explain.hpp>
#include <reprise/platform/jobs.hpp>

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
    if (plain_.end.failure) {
      result(check_name::run) = failed(check_name::run, finding_of(*plain_.end.failure));
      return finish();
    }
    result(check_name::run);
    verdict_.hash = plain_.samples.back().hash;
    verdict_.plots = plots_of(plain_);
    verified_.golden = golden_of(plain_);
    for (const auto& [check, probe] : plain_.end.probes) judge_probe(check, probe);
    judge_catch_up();
    for (std::size_t i = 0; i < plan_.trials.size(); ++i) judge_trial(plan_.trials[i], traces_[i]);
    const bool golden_differs = options_.wants(check_name::golden) && !judge_golden();

    // A clock that counts seconds shows only across a second. A golden from before spans one.
    if ((golden_is_new || golden_differs) && options_.wants(check_name::repeat) &&
        mismatches_.empty() && can_afford_to_pass(started)) {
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
        scope.samples = 2;
        caught_up_ = sides_.plain().trace(scope);
      }
    });
  }

  void judge_probe(const std::string& check, const ProbeResult& probe) {
    if (!options_.wants(check)) return;
    if (probe.fault) {
      const bool can_trace_back = options_.locate && check != check_name::catch_up;
      result(check) = failed(
          check, can_trace_back ? trace_back(sides_.plain(), plan_.scope, check, *probe.fault)
                                : finding_of(*probe.fault));
    } else {
      result(check).note = probe.note;
    }
    result(check).comparisons = probe.looks;
  }

  void judge_catch_up() {
    if (!plan_.catches_up) return;
    const std::string check(check_name::catch_up);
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
    const std::optional<Parting> parting = comparison.first_parting(plain_, trace);
    std::vector<std::string>& kinds = trial.variation.disturbances;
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
    mismatches_.push_back({std::move(trial), std::move(seen)});
  }

  bool judge_golden() {
    const fs::path path = golden_path_of(sides_.log);
    try {
      if (!fs::exists(path)) {
        throw Error(formatted("{}: the golden is missing; write it with: {}", path.string(),
                              shell_text({sides_.program.name, "bless", sides_.log.string()})));
      }
      const Golden stored = parse_golden(read_file(path, limits::data_file_bytes), path.string());
      std::optional<Finding> finding = compare_with_golden(stored, plain_, replay_);
      if (finding) result(check_name::golden) = failed(check_name::golden, std::move(*finding));
      result(check_name::golden).comparisons = stored.checkpoints.size();
      return !finding;
    } catch (const Error& error) {
      verdict_.error = error.what();
      return true;
    }
  }

  void judge_mismatches() {
    if (mismatches_.empty()) return;
    std::vector<CheckResult> judged;
    if (options_.locate) {
      judged = blame(sides_, plan_.scope, mismatches_);
    } else {
      for (Mismatch& each : mismatches_) judged.push_back(failed(each.trial.check, each.seen));
    }
    for (CheckResult& each : judged) {
      each.comparisons = result(each.check).comparisons;
      result(each.check) = each;
    }
  }

  std::string reproduce(const CheckResult& failure) const {
    const std::string& program = sides_.program.name;
    const std::string log = sides_.log.string();
    CommandLine command{program, "verify", log, "--check", failure.check};
    if (options_.thorough) command.emplace_back("--thorough");
    for (const std::string& rate : options_.rates) command.insert(command.end(), {"--rate", rate});
    if (failure.check != check_name::golden) return shell_text(command);
    // Bisect replays one log on every commit, so it cannot find an edit of that log.
    if (failure.finding->cause != edited_log_cause) {
      command = {program, "bisect", log, "--good", "REV", "--bad", "HEAD"};
    }
    return shell_text(command) +
           "   or, if the change is meant: " + shell_text({program, "bless", log});
  }

  void finish() {
    for (CheckResult& skipped : plan_.skipped) {
      if (result(skipped.check).outcome != Outcome::failed) result(skipped.check) = skipped;
    }
    for (const std::string_view check : check_name::all) {
      const auto found = results_.find(std::string(check));
      if (found == results_.end()) continue;
      CheckResult& each = verdict_.checks.emplace_back(std::move(found->second));
      if (each.finding) each.finding->reproduce = reproduce(each);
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
};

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

}  // namespace reprise
