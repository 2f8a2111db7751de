#include <reprise/builds/prepared_build.hpp>

#include <reprise/base/format.hpp>
#include <reprise/builds/cmake_build.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>

#include <set>

namespace reprise {
namespace {

namespace fs = std::filesystem;

std::vector<Trace> read_trace_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw Error(formatted("{}: no such folder", folder.string()));
  std::set<fs::path> files;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    if (entry.path().extension() == ".trace") files.insert(entry.path());
  }
  std::vector<Trace> traces;
  traces.reserve(files.size());
  for (const fs::path& file : files) {
    traces.push_back(read_trace(file));
  }
  return traces;
}

// Asked before any replay, so that a missing emulator is one error and not one for each log.
std::string version_of(Process program, std::uint64_t seconds) {
  program.deadline = {seconds};
  program.command.emplace_back("--version");
  const Finished finished = run_process(program);
  if (finished.status == 0) return finished.output.whole();
  if (finished.missed_deadline)
    throw Error(shell_text(program.command) + " hung (longer than --timeout)");
  throw Error(formatted("{} ended with status {}\n{}", shell_text(program.command), finished.status,
                        finished.errors));
}

void prepare_build(PreparedBuild& prepared, const BuildList& list, const TraceRequest& request,
                   std::size_t jobs) {
  const Build& build = prepared.build;
  if (!build.traces.empty()) {
    prepared.traces = read_trace_folder(build.traces);
    return;
  }
  const BuiltProgram built =
      build.program.empty() ? build_with_cmake(list, build, jobs) : BuiltProgram{build.program, {}};
  if (build.program.empty()) prepared.made_program = built.path;
  prepared.program = {build.runner, build.environment, {}};
  prepared.program.command.push_back((fs::path(".") / fs::proximate(built.path)).generic_string());
  constexpr std::uint64_t for_a_runner = 600;  // Wine may first have a system to set up.
  const bool may_be_slow = !build.runner.empty() && !request.timeout_seconds;
  expect_compiled_by(
      built.compiler,
      version_of(prepared.program, may_be_slow ? for_a_runner : seconds_to_answer(request)));
}

}  // namespace

Side PreparedBuild::side(const Replay& replay) const {
  if (build.traces.empty()) return program_side(build.name, program, replay.path);
  const Trace* found = nullptr;
  for (const Trace& trace : traces) {
    const bool is_whole =
        trace.find(replay.first_tick()) != nullptr &&
        (trace.find(replay.last_tick) != nullptr || trace.end.failure.has_value());
    if (trace.header.log != replay.digest() || !is_whole) continue;
    if (found != nullptr && (found->samples.back().hash != trace.samples.back().hash ||
                             found->end.failure.has_value() != trace.end.failure.has_value())) {
      throw Error(
          formatted("{} has two traces of this log that end differently; remove the old one",
                    build.traces.string()));
    }
    found = &trace;
  }
  if (found != nullptr) return recorded_side(build.name, *found);
  throw Error(formatted("{} has no *.trace of the whole of this log, as it now stands",
                        build.traces.string()));
}

std::vector<PreparedBuild> prepare_builds(const BuildList& list, const TraceRequest& request) {
  const std::size_t count = list.builds.size();
  std::vector<PreparedBuild> builds(count);
  ProgressBar progress("builds", count);
  for_each_job(count, [&](std::size_t index) {
    PreparedBuild& prepared = builds[index];
    const Build& build = prepared.build = list.builds[index];
    const Stopwatch stopwatch;
    try {
      prepare_build(prepared, list, request, (job_count() + count - 1) / count);
    } catch (const Error& error) {
      prepared.error = formatted("{}: {}", build.name, error.what());
      if (!build.packages.empty()) {
        prepared.error += "\n  on Debian it needs: " + joined(build.packages, " ");
      }
    }
    tell(formatted("{}: {} after {:.0f} s", build.name,
                   prepared.error.empty() ? "ready" : "NOT READY", stopwatch.seconds()));
    progress.advance();
  });
  return builds;
}

}  // namespace reprise
