#pragma once

#include <reprise/diagnose/request.hpp>
#include <reprise/diagnose/side.hpp>
#include <reprise/replay/replay.hpp>

#include <functional>
#include <string>

namespace reprise {

/// The running program: its simulations, and how to start it again.
struct Program {
  Simulations simulations;
  std::string path;
  std::string name;  ///< As the user typed it.
};

/// Applies `--set` to the config of the log, or of the save that it starts from.
void change_config(Replay& replay, std::span<const std::string> settings);

/// Runs the log in this process and gives its trace a line at a time. False if the run failed.
bool take_trace(const Replay& replay, const Variation& variation, const Scope& scope,
                const std::function<void(const std::string& line)>& emit);

/// The same, as a value.
Trace trace_of(const Replay& replay, const Variation& variation, const Scope& scope);

/// This program as a side: in a fresh process each time, or in this one where it can start none.
Side own_side(std::string name, const Program& program, const std::filesystem::path& log,
              Variation variation = {}, std::map<std::string, std::string> environment = {});

}  // namespace reprise
