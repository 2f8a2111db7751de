// Which replays verify makes of a log.
#pragma once

#include <reprise/formats/result.hpp>
#include <reprise/run/replay.hpp>
#include <reprise/run/request.hpp>

#include <string>
#include <vector>

namespace reprise {

struct VerifyOptions {
  bool thorough = false;
  std::vector<std::string> only;  ///< The checks to run; all if empty.
  std::vector<std::string> skip;
  std::vector<std::string> required;  ///< Checks that fail where they would be skipped.
  std::vector<std::string> rates;     ///< In place of the simulation's own.
  std::optional<std::uint64_t> timeout_seconds;
  bool locate = true;  ///< Without it, a failure gives only the interval. Much quicker.
  bool series = false;

  bool wants(std::string_view check) const;
  /// Whether --check names it.
  bool is_asked_for(std::string_view check) const;
  /// Throws Error for options that exclude each other.
  void expect_consistent() const;
  /// For a command that has no golden to compare with. Throws Error if that check was asked for.
  void leave_out_golden(std::string_view command);
  /// Of what is checked, however it was spelt.
  Hash digest() const;
};

/// The options that every command which verifies has. They refuse an unknown check or rate.
Options options_of(VerifyOptions& options);

/// One sentence on what a verify looks at.
std::string describe_coverage(const VerifyOptions& options);

/// A replay that must give the same trace as the plain one.
struct Trial {
  std::string check;
  std::string name;
  Variation variation;
};

struct Plan {
  Scope scope;
  std::vector<Trial> trials;
  std::vector<std::string> disturbances;  ///< Made all at once, and singly only on a mismatch.
  bool catches_up = false;
  std::vector<CheckResult> skipped;
};

Plan plan_checks(const Replay& replay, const VerifyOptions& options);

}  // namespace reprise
