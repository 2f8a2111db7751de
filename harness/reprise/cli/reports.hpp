// How commands hand over their results: the `--json`, `--junit` and `--html` files, and verdicts
// printed as they come. Call Reports::open first and Reports::publish last.
#pragma once

#include <reprise/base/output_file.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/option.hpp>

#include <array>
#include <span>
#include <string>

namespace reprise {

/// The report files that a command was asked for.
class Reports {
 public:
  Reports() = default;
  Reports(const Reports&) = delete;
  Reports& operator=(const Reports&) = delete;
  ~Reports();

  Options options();

  /// Call it before anything that can fail. It checks the paths, and makes each earlier report
  /// there say that the command has not finished, so that no old pass outlives a run that failed.
  /// Throws Error if one would replace anything else, or one of the `inputs`.
  void open(std::span<const std::string> inputs = {});

  bool wants_html() const { return !paths_[html].empty(); }

  /// Writes them, and on GitHub Actions the annotations and the step's summary too. Gives the
  /// results' exit code.
  ExitCode publish(const Results& results);

  /// For a command line that could not be parsed: marks the earlier reports that it names.
  static void withdraw_those_named(std::span<char* const> arguments);

 private:
  enum Form : std::size_t { json, junit, html, form_count };

  // Overwrites each earlier report with one that says that the command has not finished.
  void withdraw() const;

  std::array<std::string, form_count> paths_;
  std::array<std::optional<OutputFile>, form_count> files_;
  bool is_open_ = false;  // Opened, and not yet published.
};

/// Makes `count` verdicts on up to `--jobs` threads, under a progress bar, and prints each as soon
/// as those before it are done.
std::vector<Verdict> judge_each(std::size_t count, FunctionRef<Verdict(std::size_t)> judge);

/// Prints the verdict of two builds, and what compiled each.
void print_diff(const Verdict& verdict);

}  // namespace reprise
