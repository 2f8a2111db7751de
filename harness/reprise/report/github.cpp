#include <reprise/report/github.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/report/line_at_fault.hpp>
#include <reprise/report/markup.hpp>
#include <reprise/report/source_text.hpp>
#include <reprise/report/text.hpp>

namespace reprise {
namespace {

std::string escape_for_github(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    const bool is_special = special.find(letter) != std::string_view::npos;
    escaped += is_special ? formatted("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

// Markdown leaves a line that starts with <pre> or <h3> alone, so users' text stays text if it is
// escaped as HTML and kept on that line.
std::string html_line(std::string_view tag, std::string_view text) {
  return formatted("<{0}>{1}</{0}>\n\n", tag, replaced(escape_markup(text), "\n", "&#10;"));
}

std::string preformatted(std::string_view text) {
  constexpr std::size_t longest = 8192;
  text = text.substr(text.starts_with('\n') ? 1 : 0);
  return html_line("pre", text.size() <= longest ? std::string(text)
                                                 : formatted("{}...", text.substr(0, longest)));
}

std::string_view word_for(const Results& results) {
  if (results.verdicts.empty()) return "nothing was compared";
  switch (results.exit_code()) {
    case ExitCode::same: return "passed";
    case ExitCode::diverged: return "FAILED";
    case ExitCode::bad_input: break;
  }
  return "ERROR";
}

}  // namespace

std::string to_github_annotations(const Results& results, std::string_view workspace) {
  std::string commands;
  const auto annotate = [&](const SourceLine& place, const std::string& title,
                            const std::string& message) {
    constexpr std::string_view in_property = "%\r\n:,";
    commands += formatted(
        "::error file={},line={},title={}::{}\n", escape_for_github(place.file, in_property),
        place.line, escape_for_github(title, in_property), escape_for_github(message, "%\r\n"));
  };
  for (const Verdict& verdict : results.verdicts) {
    const SourceLine log{path_from(workspace, verdict.log), 1};
    if (!verdict.problem().empty()) annotate(log, "Reprise", verdict.problem());
    for (const CheckResult& result : verdict.checks) {
      if (result.outcome != Outcome::failed) continue;
      annotate(line_at_fault(result, workspace).value_or(log), "Reprise: " + result.check,
               formatted("{}: {}\n{}", verdict.log, headline_with_origin(result),
                         result.finding ? details_of(*result.finding) : ""));
    }
  }
  return commands;
}

std::string to_github_summary(const Results& results, std::uint64_t bytes_before) {
  constexpr std::uint64_t room_for_details = limits::mebibyte / 2;
  constexpr std::size_t most_failures_shown = 20;
  const std::string shard = results.shard.count > 1 ? ", shard " + to_string(results.shard) : "";
  std::string text =
      html_line("h3", formatted("Reprise {}{}: {}", results.command, shard, word_for(results)));
  const auto has_room = [&] { return bytes_before + text.size() < room_for_details; };

  std::size_t shown = 0;
  std::size_t left_out = 0;
  for (const Verdict& verdict : results.verdicts) {
    if (verdict.exit_code() == ExitCode::same) continue;
    if (shown < most_failures_shown && has_room()) {
      text += preformatted(to_text(verdict));
      ++shown;
    } else {
      ++left_out;
    }
  }
  if (left_out > 0)
    text += formatted("The step's log has {} more that did not pass.\n\n", left_out);
  if (results.is_finished && has_room()) text += preformatted(summary_of(results));
  // The blank line ends whatever another tool has left open.
  return '\n' + text;
}

}  // namespace reprise
