#pragma once

#include <reprise/formats/trace.hpp>
#include <reprise/platform/process.hpp>
#include <reprise/run/request.hpp>

#include <filesystem>
#include <functional>
#include <string>

namespace reprise {

/// One side of a comparison: something that can be asked for a trace of a log.
struct Side {
  std::string name;
  /// Throws Error if the log cannot be read or the program cannot be run.
  std::function<Trace(const Scope& scope)> trace;
  /// A trace file has only what was written into it, whatever the scope.
  bool can_replay = true;
  /// The command that replays the log on this side, where it is a program.
  CommandLine run_command = {};
};

/// A build, with any emulator in front, asked through its `trace` command.
Side program_side(std::string name, Process program, const std::filesystem::path& log,
                  Variation variation = {});

Side recorded_side(std::string name, Trace trace);

/// Throws Error if the scope asks for every tick, and the trace, from `file`, was not made so.
void expect_ticks_asked_for(const Trace& trace, const Scope& scope, const std::string& file);

struct TracePair {
  Trace a;
  Trace b;
};

/// Asks both sides at once.
TracePair trace_both(const Side& a, const Scope& scope_a, const Side& b, const Scope& scope_b);

}  // namespace reprise
