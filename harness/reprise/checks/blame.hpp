// After a mismatch: which checks are really at fault, and where.
#pragma once

#include <reprise/checks/disturb.hpp>
#include <reprise/checks/verify_options.hpp>
#include <reprise/run/take_trace.hpp>

#include <ctime>
#include <vector>

namespace reprise {

/// Makes the sides of one log's trials.
struct TrialSides {
  const Program& program;
  std::filesystem::path log;

  Side plain(bool zero_the_heap = false) const;
  Side of(const Trial& trial, bool zero_the_heap = false) const;
  /// A plain run that starts in a later second than `than`, or than each request if that is empty.
  Side later(std::optional<std::time_t> than, bool zero_the_heap = false) const;
};

/// A trial whose trace differed from the plain run's.
struct Mismatch {
  Trial trial;
  Finding seen;
  bool ignores_draws = false;  ///< The two also differ in draws that a process makes only once.
};

struct Blamed {
  std::vector<CheckResult> results;  ///< One for each check involved. At least one is a failure.
  /// Two runs that were alike differed, so no other comparison of this log can be trusted.
  bool varies = false;
  /// It varies, though the first two runs that were made to check that agreed.
  bool is_intermittent = false;
};

/// Makes the trials again with one thing varied at a time, and locates those that still differ.
Blamed blame(const TrialSides& sides, const Scope& scope, const std::vector<Mismatch>& mismatches);

/// Why a check is skipped whose mismatch may follow from that of `check`.
std::string waiting_for(std::string_view check);

/// Traces a probe's fault back to its first tick and system.
Finding trace_back(const Side& plain, const Scope& scope, const std::string& check,
                   ProbeFault fault);

Finding finding_of(const ProbeFault& fault);
Finding finding_of(const RunFailure& failure);

}  // namespace reprise
