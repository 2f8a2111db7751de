#include <reprise/formats/result.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/formats/ticks.hpp>

#include <cmath>

namespace reprise {

void CheckResult::add_time(double more_seconds) {
  constexpr double microseconds = 1e6;
  seconds = std::round((seconds.value_or(0) + more_seconds) * microseconds) / microseconds;
}

const CheckResult* Verdict::first_failure() const {
  for (const CheckResult& result : checks) {
    if (result.outcome == Outcome::failed) return &result;
  }
  return nullptr;
}

void Verdict::share_time(double seconds) {
  for (CheckResult& result : checks) result.add_time(seconds / static_cast<double>(checks.size()));
}

std::string Verdict::problem() const {
  if (!error.empty()) return error;
  std::vector<std::string> reasons;
  for (const CheckResult& result : checks) {
    if (result.outcome == Outcome::failed || result.comparisons > 0) return {};
    if (result.outcome == Outcome::skipped) {
      reasons.push_back(formatted("{} was skipped ({})", result.check, result.note));
    }
  }
  return formatted(
      "{}: {}", log,
      nothing_compared(reasons.empty() ? "no check ran" : joined(reasons, "; ")).what());
}

ExitCode Verdict::exit_code() const {
  if (first_failure() != nullptr) return ExitCode::diverged;
  return problem().empty() ? ExitCode::same : ExitCode::bad_input;
}

ExitCode Results::exit_code() const {
  ExitCode worst = verdicts.empty() ? ExitCode::bad_input : ExitCode::same;
  for (const Verdict& verdict : verdicts) {
    if (worst != ExitCode::diverged && verdict.exit_code() != ExitCode::same) {
      worst = verdict.exit_code();
    }
  }
  return worst;
}

Plots plots_of(const Trace& a, const Trace* b) {
  Plots plots;
  for (const Sample& sample : a.samples) {
    const Sample* other = b != nullptr ? b->find(sample.tick) : nullptr;
    for (const auto& [name, value] : sample.series) {
      Plot& plot = plots[name];
      if (other != nullptr && other->series.contains(name) && plot.b.size() == plot.a.size()) {
        plot.b.push_back(other->series.at(name));
      }
      plot.ticks.push_back(sample.tick);
      plot.a.push_back(value);
    }
  }
  return plots;
}

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash != std::string_view::npos) {
    const Shard shard{parse_natural(text.substr(0, slash)), parse_natural(text.substr(slash + 1))};
    if (shard.number >= 1 && shard.number <= shard.count) return shard;
  }
  throw Error(formatted("expected K/N with K from 1 to N, found {}", in_quotes(text)));
}

std::string to_string(const Shard& shard) { return formatted("{}/{}", shard.number, shard.count); }

Error nothing_compared(std::string_view why) {
  return Error(formatted("nothing was compared: {}", why));
}

}  // namespace reprise
