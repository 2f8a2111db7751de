// A check is one question that `verify` asks of a log, such as "does a save and load change
// anything?". To add one, derive from Check in a file of its own, and list it in table.hpp.
//
// Every verify makes a plain run of the log. A check gets its evidence in any of three ways: it
// gives trials, which are varied replays that must match the plain run; it judges the plain run's
// trace, to which it may add a probe; or it judges a replay of its own. verify.cpp runs and
// compares the trials, and isolate.cpp works out which check is to blame for a mismatch.
#pragma once

#include <reprise/checks/save_ticks.hpp>
#include <reprise/checks/trial.hpp>
#include <reprise/checks/verify_options.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/formats/known_failures.hpp>
#include <reprise/run/program.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class DisturbanceCheck;

/// The log that is being verified, and how.
struct CheckContext {
  const Program& program;
  std::filesystem::path log;
  const Replay& replay;
  const VerifyOptions& options;
  KnownFailures known;
  TraceRequest request;  ///< For the plain run and every trial.
  SaveTicks save_ticks;  ///< Chosen once the plain run has ended.

  Checkpoints checkpoints() const { return {replay.first_tick(), replay.last_tick}; }
  /// For `is_held_steady`, see Disturbance::hold_steady.
  Side side_of(std::string name, const TrialSetup& setup, bool is_held_steady = false) const;
  Side plain_side(bool is_held_steady = false) const;
};

/// What verifying one log gives.
struct Verified {
  Verdict verdict;
  std::optional<Golden> golden;     ///< What this build gives, if the plain run finished.
  bool golden_is_outdated = false;  ///< The stored one's format cannot hold all that this one does.
  /// For each check that failed, those to run so that it fails again: it may take two together.
  std::map<const Check*, Checks> needed_to_fail;
};

/// What a check's failure means, and how it bears on the other checks.
struct FailureMeaning {
  /// With this fault every trial would differ, so the others cannot be judged.
  bool spoils_other_trials = false;
  /// The fault goes away in a process that is held steady, so it explains any mismatch that does.
  bool is_cured_by_holding_steady = false;
  /// The two sides ran different math functions, which may explain a last bit.
  bool may_be_math_library = false;
  /// Its failure says nothing if two plain runs differ.
  bool needs_repeatable_runs = false;
  /// Its failure says nothing if one of these has failed.
  Checks relies_on{};
  /// Two failures are the same fault only if their causes match, as for two crashes.
  bool has_distinct_causes = false;
  /// Its trial is created with another setting, so the fault is where that is read, and not set.
  bool varies_a_setting = false;
};

/// There is one object of each type, with no state, so a `const Check*` identifies a check.
class Check {
 public:
  virtual ~Check() = default;

  /// As options, reports and trace files have it.
  virtual std::string_view name() const = 0;
  /// Why it cannot run on this log; empty if it can. Only then is it asked for its evidence.
  virtual std::string why_skipped(const CheckContext& /*context*/) const { return {}; }

  virtual std::vector<Trial> trials(const CheckContext& /*context*/) const { return {}; }
  /// Whether its trials use CheckContext::save_ticks, and so wait for the plain run.
  virtual bool needs_save_ticks() const { return false; }
  virtual const DisturbanceCheck* as_disturbance() const { return nullptr; }
  /// The probe that it adds to the plain run, if any.
  virtual const ProbeKind* probe() const { return nullptr; }
  /// Makes a replay that is not compared with the plain run, if it needs one. That is spared if a
  /// trial that matched had a probe for this check, and the probe found nothing wrong.
  virtual std::function<Trace()> own_replay(const CheckContext& /*context*/) const { return {}; }
  /// Its result from the trace of its own replay, or else of the plain run, which finished. A check
  /// that has only trials gives none. It may add a note or an error to the verdict.
  virtual std::optional<CheckResult> judge(const CheckContext& /*context*/, const Trace& /*trace*/,
                                           Verified& /*verified*/) const {
    return std::nullopt;
  }

  /// Adds what the trial's whole trace shows to the finding of its first mismatch.
  virtual void add_evidence(const Trace& /*trial*/, Finding& /*finding*/) const {}

  virtual FailureMeaning meaning() const { return {}; }
  /// Adds what the user can do about a failure.
  virtual void advise(const CheckContext& /*context*/, Finding& /*finding*/) const {}

  CheckResult passed(std::uint64_t comparisons = 0) const;
  CheckResult failed(Finding finding) const;
  CheckResult skipped(std::string reason) const;
  /// Skipped, since its mismatch may follow from the fault that `culprit` found.
  CheckResult waiting_for(const Check& culprit) const;
};

/// Looked up and never walked, since a report goes in the order of the table.
using CheckResults = std::map<const Check*, CheckResult>;

bool has_failed(const CheckResults& results, const Check& check);
/// The first of the checks that this one relies on to have failed; null if none has.
const Check* failed_cause_of(const CheckResults& results, const Check& check);

/// A check whose one trial runs in a disturbed process. All such trials share their replays.
class DisturbanceCheck : public Check, public Disturbance {
 public:
  std::string_view name() const override = 0;
  std::string why_skipped(const CheckContext& context) const override;
  std::vector<Trial> trials(const CheckContext& context) const override;
  const DisturbanceCheck* as_disturbance() const final { return this; }

  /// The trial's name.
  virtual std::string_view description() const = 0;
  /// Why it is skipped when `apply` had no effect.
  virtual std::string_view why_ineffective() const = 0;
  /// What a pass must say, if only a weaker form of it can be applied here.
  virtual std::string weakness() const { return {}; }
};

}  // namespace reprise
