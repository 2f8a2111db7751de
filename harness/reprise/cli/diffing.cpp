#include <reprise/cli/diffing.hpp>

#include <reprise/base/format.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>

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
Scope scope_like(const Trace& trace, Scope scope) {
  if (trace.samples.empty()) return scope;
  scope.from = trace.samples.front().tick;
  scope.until = trace.samples.back().tick;
  const bool has_every_tick = trace.samples.size() == *scope.until - *scope.from + 1;
  scope.samples = has_every_tick ? never : trace.samples.size();
  scope.steps = !trace.samples.back().steps.empty();
  scope.state = !trace.samples.back().state.is_null();
  return scope;
}

void add_next_step(Finding& finding, const Side& a, const Side& b) {
  if (a.can_replay && b.can_replay) {
    CommandLine command = b.run_command;
    command.insert(command.end(), {"--until", std::to_string(finding.tick)});
    if (!b.run_command.empty()) finding.reproduce = shell_text(command);
  } else if (finding.system.empty() || finding.fields.empty()) {
    finding.notes.push_back(formatted(
        "for a closer look, make both traces again with --from {} --until {} {}", finding.since,
        finding.tick, finding.is_exact() ? "--steps --state" : "--samples 1000"));
  }
}

}  // namespace

Options comparing_options(LocateOptions& options) {
  return {
      list_option("--on", "FIELD", "Compare only this field, or \"draws\"", options.compare.on),
      {"--every-tick", "", "Also find a difference that heals before the next checkpoint",
       [&options](const std::string&) { options.scope.hash_ticks = Ranges::all(); },
       [&options] { return std::vector<std::string>(options.scope.hash_ticks ? 1 : 0); }},
      timeout_option(options.scope.timeout_seconds),
  };
}

Process build_named(const std::string& text) {
  std::error_code error;
  return {std::filesystem::is_regular_file(text, error) ? CommandLine{text} : split_command(text),
          {},
          {}};
}

Verdict diff_verdict(const std::string& log, Located located) {
  const TracePair& traces = located.first_look;
  refuse_other_logs(traces);
  Verdict verdict;
  verdict.log = log.empty() ? traces.a.header.sim : log;
  verdict.plots = plots_of(traces.a, &traces.b);
  CheckResult result{"diff", Outcome::passed, located.comparisons, {}, std::move(located.finding)};
  if (result.finding) {
    result.outcome = Outcome::failed;
  } else {
    const std::uint64_t last = std::min(traces.a.samples.back().tick, traces.b.samples.back().tick);
    verdict.ticks = last - std::max(traces.a.samples.front().tick, traces.b.samples.front().tick);
    result.note = formatted("the same in {}", counted(located.comparisons, "comparison"));
    verdict.notes = std::move(located.notes);
  }
  verdict.checks.push_back(std::move(result));
  return verdict;
}

Verdict diff_sides(const std::string& log, const Side& a, const Side& b, LocateOptions options) {
  const bool can_replay = a.can_replay && b.can_replay;
  options.may_resume = can_replay;
  if (a.can_replay != b.can_replay) {
    options.scope = scope_like((a.can_replay ? b : a).trace({}), options.scope);
  }
  Verdict verdict = diff_verdict(log, locate(a, b, options));
  if (std::optional<Finding>& finding = verdict.checks.front().finding) {
    add_next_step(*finding, a, b);
  }
  return verdict;
}

void print_diff(const Verdict& verdict) { print(to_text(verdict, wants_colour())); }

}  // namespace reprise
