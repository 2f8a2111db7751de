#include <reprise/compare/diff_sides.hpp>

#include <reprise/base/format.hpp>

namespace reprise {
namespace {

void refuse_other_logs(const TracePair& traces) {
  const TraceHeader& a = traces.a.header;
  const TraceHeader& b = traces.b.header;
  if (a.sim != b.sim) throw Error(formatted("a runs {} and b runs {}", a.sim, b.sim));
  if (a.log != Hash{} && b.log != Hash{} && a.log != b.log) {
    throw Error("the two traces are of different logs, or of different data files");
  }
}

// A build is asked for the ticks and the detail that the trace file has.
TraceRequest request_like(const Trace& trace, TraceRequest request) {
  if (trace.samples.empty()) return request;
  request.from = trace.samples.front().tick;
  request.until = trace.samples.back().tick;
  const bool has_every_tick = trace.samples.size() == *request.until - *request.from + 1;
  request.sampling = AtCheckpoints{has_every_tick ? never : trace.samples.size()};
  if (!trace.samples.back().steps.empty()) request.sampling = EveryStep{};
  request.set_last_state(!trace.samples.back().state.empty());
  return request;
}

void add_next_step(Finding& finding, const Side& a, const Side& b, const TracePair& traces,
                   const TraceRequest& request) {
  if (a.can_replay && b.can_replay) {
    const auto stops_there = [&](const Trace& trace) {
      return trace.end.failure && trace.end.failure->tick == finding.tick;
    };
    const bool is_of_a = stops_there(traces.a) && !stops_there(traces.b);
    const Trace& trace = is_of_a ? traces.a : traces.b;
    CommandLine command = (is_of_a ? a : b).run_command;
    if (command.empty()) return;
    command.insert(command.end(), {"--until", std::to_string(finding.tick)});
    // It may have hung. The programs that write version 1 have no such option.
    if (stops_there(trace) && trace.header.reprise_trace > 1) {
      command.insert(
          command.end(),
          {"--timeout", std::to_string(request.timeout_seconds.value_or(default_timeout_seconds))});
    }
    finding.reproduce = shell_text(command);
  } else if (finding.system.empty() || finding.fields.empty()) {
    finding.notes.push_back(formatted(
        "for a closer look, make both traces again with --from {} --until {} {}", finding.since,
        finding.tick, finding.is_exact() ? "--steps --state" : "--samples 1000"));
  }
}

}  // namespace

Process build_named(const std::string& text) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(text, error)) return {split_command(text)};
  // As a shell needs it, since the command is printed too.
  return {{std::filesystem::path(text).has_parent_path() ? text : "./" + text}};
}

Verdict diff_verdict(const std::string& log, Located located) {
  const TracePair& traces = located.first_pass;
  refuse_other_logs(traces);
  Verdict verdict;
  verdict.log = log.empty() ? traces.a.header.sim : log;
  verdict.builds = {{"a", traces.a.header.build}, {"b", traces.b.header.build}};
  verdict.plots = plots_of(traces.a, &traces.b);
  CheckResult result{"diff", Outcome::passed, located.comparisons, {}, std::move(located.finding)};
  if (result.finding) {
    result.outcome = Outcome::failed;
  } else {
    std::vector<std::uint64_t> shared;
    for (const Sample& sample : traces.a.samples) {
      if (traces.b.find(sample.tick) != nullptr) shared.push_back(sample.tick);
    }
    verdict.ticks = shared.back() - shared.front();
    result.note = formatted("the same in {}", counted(located.comparisons, "comparison"));
    verdict.notes = std::move(located.notes);
    if (shared.back() < std::max(traces.a.samples.back().tick, traces.b.samples.back().tick)) {
      verdict.notes.push_back(
          formatted("one side goes on after tick {}, and that was not compared", shared.back()));
    }
  }
  verdict.checks.push_back(std::move(result));
  return verdict;
}

Verdict diff_sides(const std::string& log, const Side& a, const Side& b, LocateOptions options) {
  const bool can_replay = a.can_replay && b.can_replay;
  options.may_resume = can_replay;
  if (can_replay) options.request.states = States::none;  // Locate asks for those that it needs.
  if (a.can_replay != b.can_replay) {
    options.request = request_like((a.can_replay ? b : a).trace({}), options.request);
  }
  Located located = locate(a, b, options);
  const TracePair& traces = located.first_pass;
  if (located.finding) {
    add_next_step(*located.finding, a, b, traces, options.request);
  } else if (!can_replay) {
    expect_shared_end(traces.a, traces.b);
  }
  return diff_verdict(log, std::move(located));
}

}  // namespace reprise
