// The program that the harness is linked into, and how it replays a log in a fresh copy of itself.
// A real game keeps globals, so each replay gets a process of its own.
#pragma once

#include <reprise/run/side.hpp>

#include <filesystem>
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

/// Does the job in a fresh process. A cross build cannot start one, and does it in this one.
Trace ask_self(const Program& program, const std::filesystem::path& log, const TraceJob& job,
               const Environment& environment = {});

/// This program as one side of a comparison.
Side own_side(std::string name, const Program& program, const std::filesystem::path& log,
              const Variation& variation = {}, const Environment& environment = {});

}  // namespace reprise
