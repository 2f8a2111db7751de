// What a command concluded: Results hold a Verdict for each log, and a verdict a CheckResult for
// each check. `--json` writes this as it is, and the other reports are views of it.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/formats/finding.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

enum class Outcome {
  passed,
  failed,
  skipped,
  known,  ///< It failed, in a way that the list of known failures accepts.
};
BOOST_DESCRIBE_ENUM(Outcome, passed, failed, skipped, known)

enum class ExitCode { same = 0, diverged = 1, bad_input = 2 };

/// One check of one log. In a matrix, one build.
struct CheckResult {
  std::string check;
  Outcome outcome = Outcome::passed;
  std::uint64_t comparisons = 0;
  std::string note;  ///< Why it was skipped, what it measured, or why it failed with no finding.
  std::optional<Finding> finding;
  /// The time of its replays. Checks that share a replay have equal parts of it.
  std::optional<double> seconds;

  void add_time(double more_seconds);
};
BOOST_DESCRIBE_STRUCT(CheckResult, (), (check, outcome, comparisons, note, finding, seconds))

/// One of a simulation's series. `b` is the other side's, in a comparison.
struct Plot {
  std::vector<std::uint64_t> ticks;
  std::vector<double> a;
  std::vector<double> b;
};
BOOST_DESCRIBE_STRUCT(Plot, (), (ticks, a, b))

using Plots = std::map<std::string, Plot>;

/// What was concluded about one log.
struct Verdict {
  std::string log;
  std::string error;  ///< Bad input, which kept some or all checks from running.
  std::uint64_t ticks = 0;
  std::optional<Hash> hash;
  std::vector<CheckResult> checks;
  std::vector<std::string> notes;
  Plots plots;
  std::map<std::string, std::string> builds;  ///< What compiled each program, by its name here.
  /// The known failures that could have shown in this log, and whether each did.
  std::map<std::string, bool> known_failures;
  std::map<std::string, double> times;  ///< The seconds that its replays spent, by activity.

  /// Why there is neither a pass nor a failure: the error, or that no check compared anything.
  /// Empty if there is one.
  std::string problem() const;
  ExitCode exit_code() const;
  const CheckResult* first_failure() const;
  /// Divides the time equally among the checks.
  void share_time(double seconds);
};
BOOST_DESCRIBE_STRUCT(Verdict, (),
                      (log, error, ticks, hash, checks, notes, plots, builds, known_failures,
                       times))

/// The series that the traces hold.
Plots plots_of(const Trace& a, const Trace* b = nullptr);

/// "2/8": the second of eight parts of a job.
struct Shard {
  std::uint64_t number = 1;
  std::uint64_t count = 1;

  /// Throws Error.
  static Shard parse(std::string_view text);
  bool holds(std::uint64_t index) const { return index % count == number - 1; }
};
BOOST_DESCRIBE_STRUCT(Shard, (), (number, count))

std::string to_string(const Shard& shard);

/// All that one command, or one shard of it, concluded.
struct Results {
  std::uint32_t reprise_results = format_version(FileKind::results);
  std::string command;
  Shard shard;
  Hash job{};      ///< Of the whole job's work and checks, so that only shards of one job merge.
  Hash program{};  ///< Of the program that every shard must have run; zero if they need not.
  bool is_finished = true;
  std::string coverage;
  std::vector<Verdict> verdicts;

  /// A failure outranks bad input. Results with no verdict are bad input, and never a pass.
  ExitCode exit_code() const;
};
BOOST_DESCRIBE_STRUCT(Results, (),
                      (reprise_results, command, shard, job, program, is_finished, coverage,
                       verdicts))

/// The error for a command that would otherwise pass without having compared anything.
Error nothing_compared(std::string_view why);

}  // namespace reprise
