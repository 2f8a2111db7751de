#pragma once

#include <reprise/run/replay.hpp>
#include <reprise/run/request.hpp>
#include <reprise/run/side.hpp>

#include <functional>
#include <string>

namespace reprise {

/// The running program: its simulations, and how to start it again.
struct Program {
  Simulations simulations;
  std::string path;
  std::string name;  ///< As the user typed it.

  /// What compiled its simulations.
  std::string build() const { return describe_build(simulations.front().compiled_by); }
};

/// Applies `--set` to the config of the log, or of the save that it starts from.
void change_config(Replay& replay, std::span<const std::string> settings);

/// Runs the log in this process and gives its trace a line at a time. False if the run failed.
/// A bot that plays adds its inputs to `replay`.
bool take_trace(Replay& replay, const Variation& variation, const Scope& scope,
                const std::function<void(const std::string& line)>& emit);

/// This program as a side: in a fresh process each time, or in this one where it can start none.
Side own_side(std::string name, const Program& program, const std::filesystem::path& log,
              Variation variation = {}, std::map<std::string, std::string> environment = {});

}  // namespace reprise
