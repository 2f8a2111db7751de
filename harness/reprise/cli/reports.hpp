#pragma once

#include <reprise/diagnose/verdict.hpp>
#include <reprise/platform/option.hpp>

#include <string>

namespace reprise {

/// The report files that a command was asked for.
struct Reports {
  std::string json;
  std::string junit;
  std::string html;

  Options options();

  /// Writes them, and on GitHub Actions prints annotations too. Gives the results' exit code.
  ExitCode publish(const Results& results) const;
};

Option shard_option(std::optional<Shard>& shard);

/// Makes `count` verdicts on up to `--jobs` threads, under a progress bar, and prints each as soon
/// as those before it are done.
std::vector<Verdict> judge_each(std::size_t count, FunctionRef<Verdict(std::size_t)> judge);

}  // namespace reprise
