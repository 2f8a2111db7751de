#include <reprise/report/text.hpp>

#include <reprise/base/format.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/json/view.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/origin_text.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace reprise {
namespace {

constexpr std::size_t most_fields_printed = 12;

enum class Colour { red = 31, green = 32, yellow = 33 };

std::string heading(std::string_view word, Colour colour, bool in_colour) {
  if (!in_colour) return formatted("{:<9} ", word);
  return formatted("\033[1;{}m{:<9}\033[0m ", static_cast<int>(colour), word);
}

std::string draw_lines(const DrawDifference& draw, std::string_view remark) {
  const auto shown = [&](const std::optional<ShownDraw>& side) -> std::string {
    if (!side) return "(no such draw)";
    const bool with_value = draw.change == DrawChange::other_value;
    // Lines may have moved, so the call helps to tell two sites apart.
    const DrawRow& row = draw.first;
    const bool with_call = row.a && row.b && row.a->site.call != row.b->site.call;
    return to_string(side->site) +
           (with_call ? formatted("  {}()", *to_json(side->site.call).if_string()) : "") +
           (with_value ? "  gave " + to_string(side->value) : "");
  };
  return formatted(
      "  first differing draw: number {} of {}this tick{}\n    a  {}\n    b  {}    {}\n",
      draw.first.number, draw.among.empty() ? "" : draw.among + " in ", remark, shown(draw.first.a),
      shown(draw.first.b), describe_change(draw));
}

// A few from each column, so that one long column does not hide the others.
std::vector<FieldDifference> fields_to_print(const Finding& finding) {
  constexpr std::size_t most_of_one_column = 4;
  if (finding.fields.size() <= most_fields_printed) return finding.fields;
  std::vector<FieldDifference> shown;
  std::map<FieldPath, std::size_t> by_column;
  for (const FieldDifference& field : finding.fields) {
    if (shown.size() == 2 * most_fields_printed) break;
    if (++by_column[field.field] <= most_of_one_column) shown.push_back(field);
  }
  return shown;
}

std::string field_lines(const Finding& finding) {
  const std::vector<FieldDifference> shown = fields_to_print(finding);
  std::size_t path_width = 0;
  std::size_t a_width = 0;
  std::size_t b_width = 0;
  for (const FieldDifference& field : shown) {
    path_width = std::max(path_width, field.path.size());
    if (field.a == absent_value || field.b == absent_value) continue;
    a_width = std::max(a_width, field.a.size());
    b_width = std::max(b_width, field.b.size());
  }
  std::string text = formatted("  {} differ{}\n", counted(finding.field_count, "field"),
                               finding.field_count == 1 ? "s" : "");
  for (const FieldDifference& field : shown) {
    if (const bool is_in_a = field.b == absent_value; is_in_a || field.a == absent_value) {
      text += formatted("    {:<{}}   only in {}: {}\n", field.path, path_width,
                        is_in_a ? 'a' : 'b', is_in_a ? field.a : field.b);
      continue;
    }
    text += formatted("    {:<{}}   {:<{}}   ", field.path, path_width, field.a, a_width);
    text += field.ulps ? formatted("{:<{}}   {}\n", field.b, b_width, distance_of(field))
                       : field.b + '\n';
  }
  return finding.field_count > shown.size() ? text + "    ...\n" : text;
}

// Relative to the larger value, as --tolerance measures it.
std::optional<double> relative_difference(const FieldDifference& field) {
  try {
    const double a = JsonView(parse_json(field.a, field.path)).number();
    const double b = JsonView(parse_json(field.b, field.path)).number();
    const double larger = std::max(std::fabs(a), std::fabs(b));
    const double difference = std::fabs(a / larger - b / larger);  // Since a - b may overflow.
    return std::isfinite(difference) ? std::optional(difference) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string path_lines(const std::vector<std::string>& paths) {
  std::string text = "  fields:\n";
  for (std::size_t i = 0; i < std::min(paths.size(), 2 * most_fields_printed); ++i) {
    text += formatted("    {}\n", paths[i].empty() ? "(the state)" : paths[i]);
  }
  return paths.size() > 2 * most_fields_printed ? text + "    ...\n" : text;
}

struct CheckTally {
  std::string check;
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::uint64_t known = 0;
  std::uint64_t comparisons = 0;
  std::map<std::string, std::uint64_t> skipped;
};

std::vector<CheckTally> tally_checks(const Results& results) {
  std::vector<CheckTally> tallies;
  for (const Verdict& verdict : results.verdicts) {
    for (const CheckResult& result : verdict.checks) {
      auto tally = std::find_if(tallies.begin(), tallies.end(),
                                [&](const CheckTally& each) { return each.check == result.check; });
      if (tally == tallies.end()) tally = tallies.insert(tally, {result.check});
      tally->comparisons += result.comparisons;
      if (result.outcome == Outcome::passed) ++tally->passed;
      if (result.outcome == Outcome::failed) ++tally->failed;
      if (result.outcome == Outcome::known) ++tally->known;
      if (result.outcome == Outcome::skipped) ++tally->skipped[result.note];
    }
  }
  return tallies;
}

std::string time_line(const Results& results) {
  std::map<std::string, double> by_activity;
  double sum = 0;
  for (const Verdict& verdict : results.verdicts) {
    for (const auto& [activity, seconds] : verdict.times) {
      by_activity[activity] += seconds;
      sum += seconds;
    }
  }
  if (sum <= 0) return {};
  std::vector<std::pair<std::string, double>> largest(by_activity.begin(), by_activity.end());
  std::stable_sort(largest.begin(), largest.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<std::string> parts;
  for (const auto& [activity, seconds] : largest) {
    if (seconds >= sum / 200)
      parts.push_back(formatted("{} {:.0f}%", activity, 100 * seconds / sum));
  }
  return formatted("Time: {:.2f} s of replays: {}.\n", sum, joined(parts));
}

}  // namespace

std::string to_string(const DrawSite& site) { return formatted("{}:{}", site.file, site.line); }

std::string headline_of(const CheckResult& result) {
  return result.finding ? place_of(*result.finding) : result.note;
}

std::string headline_with_origin(const CheckResult& result) {
  const std::string origin =
      result.finding && result.finding->origin ? origin_headline(*result.finding->origin) : "";
  return headline_of(result) + (origin.empty() ? "" : "; " + origin);
}

std::string distance_of(const FieldDifference& field) {
  constexpr std::uint64_t most_ulps_printed = 9999;
  if (!field.ulps) return {};
  const std::optional<double> relative =
      *field.ulps > most_ulps_printed ? relative_difference(field) : std::nullopt;
  return relative ? formatted("relative difference {:.2g}", *relative)
                  : counted(*field.ulps, "ulp");
}

std::string describe_change(const DrawDifference& draw) {
  switch (draw.change) {
    case DrawChange::added:
      return formatted("added: b draws {} more here", draw.count_b - draw.count_a);
    case DrawChange::removed:
      return formatted("removed: b draws {} fewer here", draw.count_a - draw.count_b);
    case DrawChange::moved: return "moved: as many draws, from lines in another order";
    case DrawChange::replaced: return "replaced: as many draws, by other calls";
    case DrawChange::other_value: break;
  }
  return "another value";
}

std::string details_of(const Finding& finding) {
  std::string text;
  if (!finding.a.empty()) text += formatted("  a is {}\n  b is {}\n", finding.a, finding.b);
  if (!finding.cause.text.empty()) text += formatted("  {}\n", finding.cause.text);
  if (finding.draw) text += draw_lines(*finding.draw, symptom_remark(finding));
  text += draw_stack_lines(finding);
  if (!finding.fields.empty()) {
    text += field_lines(finding);
  } else if (!finding.paths.empty()) {
    text += path_lines(finding.paths);
  }
  text += origin_lines(finding);
  if (!finding.suspects.empty()) {
    text += "  suspects, since they drew twice in a row and arguments have no fixed order:\n";
    for (const DrawSite& site : finding.suspects) text += formatted("    {}\n", to_string(site));
  }
  for (const std::string& note : finding.notes) text += formatted("  {}\n", note);
  if (!finding.state_files.empty()) {
    text += formatted("  states: {}\n", joined(finding.state_files, " "));
  }
  if (!finding.reproduce.empty()) text += formatted("  reproduce: {}\n", finding.reproduce);
  for (const std::string& line : finding.advice) text += formatted("  {}\n", line);
  return text;
}

std::string known_failure_lines(const Verdict& verdict, bool in_colour) {
  std::string text;
  for (const CheckResult& result : verdict.checks) {
    if (result.outcome != Outcome::known) continue;
    text += heading("known", Colour::yellow, in_colour) +
            without_controls(formatted("{}  {}  [{}] {}\n", verdict.log, headline_of(result),
                                       result.check, result.note));
  }
  return text;
}

std::string mended_failure_lines(const Results& results) {
  std::map<std::string, bool> shown;
  for (const Verdict& verdict : results.verdicts) {
    for (const auto& [name, has_shown] : verdict.known_failures) shown[name] |= has_shown;
  }
  std::string text;
  for (const auto& [name, has_shown] : shown) {
    if (has_shown) continue;
    text += formatted("Mended: {}. No log here shows that known failure; take it off the list.\n",
                      name);
  }
  return without_controls(std::move(text));
}

std::string to_text(const Verdict& verdict, bool in_colour) {
  std::string text;
  const auto add = [&](std::string_view word, Colour colour, std::string rest) {
    text += heading(word, colour, in_colour) + without_controls(std::move(rest));
  };
  if (verdict.exit_code() == ExitCode::same) {
    add("ok", Colour::green,
        formatted("{}  {}{}\n", verdict.log, counted(verdict.ticks, "tick"),
                  verdict.hash ? "  " + to_string(*verdict.hash) : ""));
  }
  for (const CheckResult& result : verdict.checks) {
    if (result.outcome != Outcome::failed) continue;
    if (!result.finding) {
      add("FAILED", Colour::red,
          formatted("{}  [{}] {}\n", verdict.log, result.check, result.note));
      continue;
    }
    const bool has_two_sides = !result.finding->a.empty() || !result.finding->spread.empty();
    add(has_two_sides ? "DIVERGED" : "FAILED", Colour::red,
        formatted("{}  {}  [{}]\n{}", verdict.log, place_of(*result.finding), result.check,
                  details_of(*result.finding)));
  }
  text += known_failure_lines(verdict, in_colour);
  if (!verdict.problem().empty()) add("ERROR", Colour::yellow, verdict.problem() + '\n');
  for (const CheckResult& result : verdict.checks) {
    if (result.outcome != Outcome::passed || result.note.empty()) continue;
    text += without_controls(formatted("  {}: {}\n", result.check, result.note));
  }
  for (const std::string& note : verdict.notes) text += without_controls(formatted("  {}\n", note));
  return text;
}

std::vector<std::string> build_lines(const Verdict& verdict) {
  std::vector<std::string> lines;
  lines.reserve(verdict.builds.size());
  for (const auto& [name, compiler] : verdict.builds) {
    lines.push_back(without_controls(formatted("Build {}: {}\n", name, compiler)));
  }
  return lines;
}

std::string summary_of(const Results& results) {
  const std::vector<CheckTally> tallies = tally_checks(results);
  std::size_t width = 0;
  for (const CheckTally& tally : tallies) width = std::max(width, tally.check.size());
  std::string text = "\n";
  std::uint64_t comparisons = 0;
  for (const CheckTally& tally : tallies) {
    std::vector<std::string> parts;
    if (tally.failed > 0) parts.push_back(formatted("{} FAILED", tally.failed));
    if (tally.known > 0) parts.push_back(formatted("{} known to fail", tally.known));
    if (tally.passed > 0) parts.push_back(formatted("{} passed", tally.passed));
    if (tally.comparisons > 0) parts.push_back(counted(tally.comparisons, "comparison"));
    for (const auto& [reason, count] : tally.skipped) {
      parts.push_back(formatted("{} skipped ({})", count, reason));
    }
    text += formatted("  {:<{}}  {}\n", tally.check, width, joined(parts));
    comparisons += tally.comparisons;
  }
  std::set<std::string> builds;
  for (const Verdict& verdict : results.verdicts) {
    for (std::string& line : build_lines(verdict)) builds.insert(std::move(line));
  }
  for (const std::string& line : builds) text += line;
  if (!results.coverage.empty()) text += formatted("Coverage: {}.\n", results.coverage);
  text += time_line(results);
  // Another shard's logs may yet show it.
  if (results.shard.count == 1) text += mended_failure_lines(results);
  std::map<ExitCode, std::uint64_t> counts;
  for (const Verdict& verdict : results.verdicts) ++counts[verdict.exit_code()];
  text += formatted("{}{}: {} ok, {} failed, {} in error; {}\n",
                    results.shard.count > 1 ? "Shard " + to_string(results.shard) + ", " : "",
                    counted(results.verdicts.size(), "log"), counts[ExitCode::same],
                    counts[ExitCode::diverged], counts[ExitCode::bad_input],
                    counted(comparisons, "comparison"));
  return without_controls(std::move(text));
}

}  // namespace reprise
