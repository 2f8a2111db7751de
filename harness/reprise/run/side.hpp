// A comparison has two sides, a and b. A side is anything that can give a trace of a log: a build,
// this program with some variation, or a trace file.
#pragma once

#include <reprise/formats/trace.hpp>
#include <reprise/platform/process.hpp>
#include <reprise/run/request.hpp>

#include <filesystem>
#include <functional>
#include <string>

namespace reprise {

struct Side {
  std::string name;
  /// Throws Error if the log cannot be read or the program cannot be run.
  std::function<Trace(const TraceRequest& request)> trace;
  /// A trace file has only what was written into it, whatever is asked of it.
  bool can_replay = true;
  /// The command that replays the log on this side, where it is a program.
  CommandLine run_command = {};
  /// Set where the files on disk may be of another commit than the one that was built.
  struct Sources {
    std::string folder;  ///< With its slash. A report leaves it out.
    std::function<std::string(const std::string& file)> read;  ///< Empty if there is no such file.
  };
  std::optional<Sources> sources{};
};

/// Runs the `trace` command of a build, which may have an emulator in front. A crash or a hang is
/// the trace's failure. Throws Error if the build gives no trace at all.
Trace ask_program(Process program, const std::filesystem::path& log, const TraceJob& job);

/// A side that asks this build each time.
Side program_side(std::string name, const Process& program, const std::filesystem::path& log,
                  const Variation& variation = {});

/// A side that gives this trace, whatever it is asked for.
Side recorded_side(std::string name, Trace trace);

/// Throws Error if the request asks for every tick, and the trace, from `file`, was not made so.
void expect_ticks_asked_for(const Trace& trace, const TraceRequest& request,
                            const std::string& file);

/// A build of an earlier release hashes between samples only when told which ticks, and with no
/// bound on the bytes. If `trace` is such a build's answer, this asks again for all. Says whether
/// it did.
bool ask_for_every_tick_if_older(const Side& side, TraceRequest request, Trace& trace);

struct TracePair {
  Trace a;
  Trace b;
};

/// Asks both sides at once.
TracePair trace_both(const Side& a, const TraceRequest& request_a, const Side& b,
                     const TraceRequest& request_b);

}  // namespace reprise
