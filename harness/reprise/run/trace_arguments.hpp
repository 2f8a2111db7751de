// The `trace` command's options, through which one build asks another for a trace. Builds of every
// release must understand each other, so an option keeps its name and meaning, and one that has its
// default is never sent.
#pragma once

#include <reprise/run/option.hpp>
#include <reprise/run/request.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// A TraceJob as the command line has it: flat, so that options which exclude each other can both
/// be set, until to_job refuses them.
class TraceArguments {
 public:
  TraceArguments() = default;
  explicit TraceArguments(const TraceJob& job);

  /// They refer to this object.
  Options options();

  /// `--disturb` chooses among `disturbances`, and `--probe-with` among `probes`. Throws Error if
  /// an option would have no effect, with the others or on this simulation.
  TraceJob to_job(const Simulation& simulation, const Disturbances& disturbances,
                  const Probes& probes) const;

  const std::vector<std::string>& settings() const { return job_.variation.settings; }

 private:
  Options request_options();
  Options variation_options();

  TraceJob job_;  // Holds the members that an option sets directly. The rest follow.
  std::optional<std::uint64_t> samples_;
  std::optional<std::uint64_t> stride_;
  bool only_samples_ = false;
  bool steps_ = false;
  std::string state_after_;
  bool state_ = false;
  bool all_states_ = false;
  std::vector<std::string> columns_;
  bool probe_ = false;
  std::vector<std::string> probes_;
  bool catch_up_ = false;
  std::string keep_saves_;
  std::string stepping_;
  std::optional<std::uint64_t> save_at_;
  std::vector<std::string> disturbances_;
  std::optional<std::uint64_t> other_seed_;
  std::string other_config_;
};

/// The words that follow `trace LOG`.
std::vector<std::string> to_arguments(const TraceJob& job);
/// The words for a variation alone; none for a plain run.
std::vector<std::string> to_arguments(const Variation& variation);

// Options that other commands share with `trace`.
Option rate_option(std::string name, std::optional<Rate>& rate);
Option settings_option(std::string name, std::vector<std::string>& settings);
Option timeout_option(std::optional<std::uint64_t>& seconds);

}  // namespace reprise
