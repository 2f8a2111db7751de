// A check is one question that `verify` asks of a log, such as "does a save and load change
// anything?". To add one, derive from Check in a file of its own, and list it in table.hpp.
//
// Every verify makes a plain run of the log. A check gets its evidence in any of three ways: it
// gives trials, which are varied replays that must match the plain run; it judges the plain run's
// trace, to which it may add a probe; or it judges a replay of its own. verify.cpp does the rest:
// it runs and compares the trials, works out which check is to blame for a mismatch, and locates
// it.
#pragma once

#include <reprise/checks/verify_options.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/program.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class DisturbanceCheck;

/// A replay that must give the same trace as the plain run.
struct Trial {
  const Check* check = nullptr;
  std::string name;  ///< How a report describes this side: "with 3 workers".
  Variation variation;
  std::string hint;  ///< What a mismatch suggests, if the name does not say.
  /// It differs from the plain run only in when it starts.
  bool only_starts_later = false;
  /// The trials that share this one's replay, if any. They run singly only after a mismatch.
  std::vector<Trial> parts;
};

/// The log that is being verified, and how.
struct CheckContext {
  const Program& program;
  std::filesystem::path log;
  const Replay& replay;
  const VerifyOptions& options;
  Ranges reload_ticks;   ///< Where a trial that saves and loads should do so.
  TraceRequest request;  ///< For the plain run and every trial. It hashes ticks after each reload.

  /// For `zero_the_heap`, see environment_for.
  Side side_of(const Trial& trial, bool zero_the_heap = false) const;
  Side plain_side(bool zero_the_heap = false) const;
};

/// What verifying one log gives.
struct Verified {
  Verdict verdict;
  std::optional<Golden> golden;     ///< What this build gives, if the plain run finished.
  bool golden_is_outdated = false;  ///< The stored one's format cannot hold all that this one does.
};

/// What a check's failure means, and how it bears on the other checks.
struct FailureMeaning {
  /// With this fault every trial would differ, so the others cannot be judged.
  bool spoils_other_trials = false;
  /// The fault goes away on a zeroed heap, so it explains any mismatch that does so too.
  bool is_cured_by_holding_steady = false;
  /// The two sides ran different math functions, which may explain a last bit.
  bool may_be_math_library = false;
  /// Its failure says nothing if two plain runs differ.
  bool needs_repeatable_runs = false;
  /// Its failure says nothing if this other check has failed.
  const Check* relies_on = nullptr;
  /// Two failures are the same fault only if their causes match, as for two crashes.
  bool has_distinct_causes = false;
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
  virtual const DisturbanceCheck* as_disturbance() const { return nullptr; }
  /// The probe that it adds to the plain run, if any. Checks may share one.
  virtual StartProbe probe() const { return nullptr; }
  /// Makes a replay that is not compared with the plain run, if it needs one.
  virtual std::function<Trace()> own_replay(const CheckContext& /*context*/) const { return {}; }
  /// Its result from the trace of its own replay, or else of the plain run, which finished. A check
  /// that has only trials gives none. It may add a note or an error to the verdict.
  virtual std::optional<CheckResult> judge(const CheckContext& /*context*/, const Trace& /*trace*/,
                                           Verified& /*verified*/) const {
    return std::nullopt;
  }

  virtual FailureMeaning meaning() const { return {}; }
  /// Adds what the user can do about a failure.
  virtual void advise(const CheckContext& /*context*/, Finding& /*finding*/) const {}

  CheckResult passed(std::uint64_t comparisons = 0) const;
  CheckResult failed(Finding finding) const;
  CheckResult skipped(std::string reason) const;
  /// Skipped, since its mismatch may follow from the fault that `culprit` found.
  CheckResult waiting_for(const Check& culprit) const;
};

/// A check whose one trial runs in a disturbed process. All such trials share one replay.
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
};

}  // namespace reprise
