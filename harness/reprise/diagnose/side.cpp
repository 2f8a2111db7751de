#include <reprise/diagnose/side.hpp>

#include <reprise/base/format.hpp>
#include <reprise/platform/jobs.hpp>

#include <memory>

namespace reprise {
namespace {

std::string last_lines(std::string_view text) {
  constexpr std::size_t longest = 2000;
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  if (text.size() > longest) text.remove_prefix(text.find('\n', text.size() - longest) + 1);
  return std::string(text);
}

Trace read_answer(const Finished& finished, const std::string& program) {
  constexpr int bad_input = 2;
  constexpr std::string_view error_mark = "error: ";
  std::string_view text = finished.output;
  const std::size_t start = text.find("{\"reprise_trace\"");  // A game may print before main.
  if (finished.status == bad_input || start == std::string_view::npos) {
    const std::string errors = last_lines(finished.errors);
    if (const std::size_t mark = errors.rfind(error_mark);
        finished.status == bad_input && mark != std::string::npos) {
      throw Error(errors.substr(mark + error_mark.size()));
    }
    throw Error(formatted("{} gave no trace (exit status {}); is it built with reprise::main?\n{}",
                          program, finished.status, errors));
  }
  text.remove_prefix(start);
  if (text.find("\n{\"end\":") != std::string_view::npos) return parse_trace(text, program);

  // It was stopped in a way that it could not report, as by a sanitizer or for want of memory.
  const std::string whole_lines(text.substr(0, text.rfind('\n') + 1));
  Trace trace = parse_trace(whole_lines + to_line(TraceEnd{}), program);
  trace.end.failure = {trace.samples.empty() ? 0 : trace.samples.back().tick + 1, "",
                       formatted("was ended with status {}, at or after this tick\n{}",
                                 finished.status, last_lines(finished.errors))};
  return trace;
}

}  // namespace

Side program_side(std::string name, Process program, const std::filesystem::path& log,
                  Variation variation) {
  const std::string shown = shell_text(program.command);
  const auto command_for = [&](const char* verb) {
    CommandLine command = program.command;
    command.insert(command.end(),
                   {verb, (log.string().starts_with('-') ? "./" : "") + log.string()});
    for (std::string& word : to_arguments(options_of(variation)))
      command.push_back(std::move(word));
    return command;
  };
  CommandLine run_command = command_for("run");
  program.command = command_for("trace");
  const auto trace = [program, shown](Scope scope) {
    Process process = program;
    for (std::string& word : to_arguments(options_of(scope)))
      process.command.push_back(std::move(word));
    return read_answer(run_process(process), shown);
  };
  return {std::move(name), trace, true, std::move(run_command)};
}

Side recorded_side(std::string name, Trace trace) {
  const auto kept = std::make_shared<const Trace>(std::move(trace));
  return {std::move(name), [kept](const Scope&) { return *kept; }, false};
}

TracePair trace_both(const Side& a, const Scope& scope_a, const Side& b, const Scope& scope_b) {
  TracePair pair;
  for_each_job(2, [&](std::size_t side) {
    if (side == 0) pair.a = a.trace(scope_a);
    if (side == 1) pair.b = b.trace(scope_b);
  });
  return pair;
}

}  // namespace reprise
