#include <reprise/run/program.hpp>

#include <reprise/base/spool.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/run/take_trace.hpp>

namespace reprise {
namespace {

Trace trace_in_this_process(Simulations simulations, const std::filesystem::path& log,
                            const TraceJob& job) {
  const Stopwatch stopwatch;
  Replay replay = read_replay(simulations, log);
  change_config(replay, job.variation.settings);
  expect_applicable(job, *replay.simulation);
  guard_against_crashes(nullptr, job.request.timeout_seconds.value_or(default_timeout_seconds));
  Trace trace =
      parse_trace({spool([&](ByteSink out) { take_trace(replay, job, out); }), "the trace"});
  trace.seconds = stopwatch.seconds();
  return trace;
}

}  // namespace

Trace ask_self(const Program& program, const std::filesystem::path& log, const TraceJob& job,
               const Environment& environment) {
  return can_start_processes() ? ask_program({{program.path}, environment}, log, job)
                               : trace_in_this_process(program.simulations, log, job);
}

Side own_side(std::string name, const Program& program, const std::filesystem::path& log,
              const Variation& variation, const Environment& environment) {
  if (can_start_processes())
    return program_side(std::move(name), {{program.path}, environment}, log, variation);
  return {std::move(name),
          [simulations = program.simulations, log, variation](const TraceRequest& request) {
            return trace_in_this_process(simulations, log, {variation, request});
          }};
}

}  // namespace reprise
