#include <reprise/run/side.hpp>

#include <reprise/base/format.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/run/trace_arguments.hpp>

#include <cstdlib>
#include <memory>

namespace reprise {
namespace {

constexpr int bad_input_status = static_cast<int>(ExitCode::bad_input);
constexpr std::string_view start_of_trace = "{\"reprise_trace\"";

std::string last_lines(std::string_view text) {
  constexpr std::size_t longest = 6000;
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  if (text.size() > longest) text.remove_prefix(text.size() - longest);
  return std::string(text);
}

std::string with_errors(std::string cause, const Finished& finished) {
  const std::string errors = last_lines(finished.errors);
  return errors.empty() ? std::move(cause) : formatted("{}\n{}", cause, errors);
}

[[noreturn]] void fail_for_no_trace(const Finished& finished, const std::string& program) {
  constexpr std::string_view error_mark = "error: ";
  const std::string errors = last_lines(finished.errors);
  if (const std::size_t mark = errors.rfind(error_mark);
      finished.status == bad_input_status && mark != std::string::npos) {
    throw Error(errors.substr(mark + error_mark.size()));
  }
  if (finished.missed_deadline) {
    throw Error(with_errors(
        formatted("{} hung before its first tick (longer than --timeout)", program), finished));
  }
  if (finished.status == bad_input_status && errors.empty()) {
    throw Error(
        formatted("{} ended with status 2, and could not say why: the temporary folder may "
                  "be full; set TMPDIR to another",
                  program));
  }
  throw Error(
      with_errors(formatted("{} gave no trace (exit status {}); is it built with reprise::main?",
                            program, finished.status),
                  finished));
}

CommandLine command_for(const Process& program, const char* verb, const std::filesystem::path& log,
                        const CommandLine& options) {
  CommandLine command = program.command;
  command.insert(command.end(), {verb, as_argument(log)});
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

Trace read_answer(const Finished& finished, const std::string& program) {
  // A game may print before main.
  const std::optional<std::uint64_t> start = finished.output.find(start_of_trace);
  if (!start) fail_for_no_trace(finished, program);
  const JsonText text{finished.output.part(*start), program};

  if (!text.text.rfind("\n{\"end\":")) {
    if (finished.status == bad_input_status) fail_for_no_trace(finished, program);
    // It was stopped in a way that it could not report, as by a sanitizer or for want of memory.
    Trace trace = parse_unfinished_trace(text);
    trace.end.failure = {
        trace.samples.empty() ? 0 : trace.samples.back().tick + 1,
        {},
        with_errors(formatted("was ended with status {}, at or after this tick", finished.status),
                    finished)};
    return trace;
  }

  Trace trace = parse_trace(text);
  if (std::optional<RunFailure>& failure = trace.end.failure) {
    failure->cause = with_errors(std::move(failure->cause), finished);
  } else if (finished.status != 0) {
    // As when a sanitizer has seen a race or a leak, or a static's destructor aborts.
    failure = {
        trace.samples.empty() ? 0 : trace.samples.back().tick,
        {},
        with_errors(formatted("ran to the end, and then exited with status {}", finished.status),
                    finished)};
  }
  return trace;
}

void prepare_for_stepping(Process& program, const SteppingRequest& request) {
  program.has_fixed_addresses = request.fixes_addresses;
  // The stepper cannot follow the dynamic linker's lazy binding, nor the C library's AVX-512.
  program.environment["LD_BIND_NOW"] = "1";
  const char* inherited = std::getenv("GLIBC_TUNABLES");
  std::string& tunables =
      program.environment.try_emplace("GLIBC_TUNABLES", inherited != nullptr ? inherited : "")
          .first->second;
  constexpr std::string_view features = "glibc.cpu.hwcaps=";
  if (tunables.find(features) == std::string::npos) tunables += formatted(":{}", features);
  tunables.insert(tunables.find(features) + features.size(), "-AVX512F,-AVX512VL,-RTM,");
}

// A replay's own clock may be made to run fast, and does not see the start of its process.
void fit_times(Trace& trace) {
  if (trace.end.times.empty()) return;
  double sum = 0;
  for (const auto& [activity, seconds] : trace.end.times) sum += seconds;
  if (sum <= trace.seconds) {
    trace.end.times[TimeSheet::names.front()] += trace.seconds - sum;
    return;
  }
  for (auto& [activity, seconds] : trace.end.times) seconds *= trace.seconds / sum;
}

}  // namespace

Trace ask_program(Process program, const std::filesystem::path& log, const TraceJob& job) {
  const std::string shown = shell_text(program.command);
  program.command = command_for(program, "trace", log, to_arguments(job));
  program.deadline = {seconds_to_answer(job.request), std::string(start_of_trace)};
  if (job.request.stepping) prepare_for_stepping(program, *job.request.stepping);
  const Finished finished = run_process(program);
  Trace answer = read_answer(finished, shown);
  answer.seconds = finished.seconds;
  fit_times(answer);
  return answer;
}

Side program_side(std::string name, const Process& program, const std::filesystem::path& log,
                  const Variation& variation) {
  const CommandLine run = command_for(program, "run", log, to_arguments(variation));
  return {std::move(name),
          [program, log, variation](const TraceRequest& request) {
            return ask_program(program, log, {variation, request});
          },
          true, with_environment({run, program.environment})};
}

Side recorded_side(std::string name, Trace trace) {
  const auto kept = std::make_shared<const Trace>(std::move(trace));
  return {std::move(name), [kept](const TraceRequest&) { return *kept; }, false};
}

void expect_ticks_asked_for(const Trace& trace, const TraceRequest& request,
                            const std::string& file) {
  if (!request.hash_ticks) return;
  for (const Sample& sample : trace.samples) {
    if (sample.tick - sample.since <= 1 || (!sample.between.empty() && !sample.thinned)) continue;
    throw Error(
        formatted("--every-tick: {} does not have every tick; trace with --hash-ticks all", file));
  }
}

bool ask_for_every_tick_if_older(const Side& side, TraceRequest request, Trace& trace) {
  if (!side.can_replay || request.hash_ticks || trace.header.reprise_trace >= 3) return false;
  request.hash_ticks = Ranges::all();
  trace = side.trace(request);
  return true;
}

TracePair trace_both(const Side& a, const TraceRequest& request_a, const Side& b,
                     const TraceRequest& request_b) {
  TracePair pair;
  for_each_job(2, [&](std::size_t side) {
    if (side == 0) pair.a = a.trace(request_a);
    if (side == 1) pair.b = b.trace(request_b);
  });
  return pair;
}

}  // namespace reprise
