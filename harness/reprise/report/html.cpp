#include <reprise/report/html.hpp>

#include <reprise/base/format.hpp>
#include <reprise/report/markup.hpp>
#include <reprise/report/origin_text.hpp>
#include <reprise/report/source_text.hpp>
#include <reprise/report/svg.hpp>
#include <reprise/report/text.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --good: #1a7f37; --bad: #d1242f; --dim: #808892; --line: #8884; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1100px; margin: 2em auto; padding: 0 1em; }
h2 { border-top: 1px solid var(--line); padding-top: 1em; font-size: 1.15em; }
h3 { font-size: 1em; } h4 { margin: 1.2em 0 .3em; }
.scroll { overflow: auto; max-height: 36em; } details { margin-top: 1.2em; }
table { border-collapse: collapse; font-size: 13px; }
th, td { padding: 2px 12px 2px 0; text-align: left; border-bottom: 1px solid var(--line); }
td, pre, code { font-family: ui-monospace, monospace; font-size: 13px; }
pre { white-space: pre-wrap; } .source td { white-space: pre; border: 0; padding: 0 6px; }
.source td:first-child { color: var(--dim); text-align: right; }
.passed { color: var(--good); } .failed { color: var(--bad); font-weight: bold; }
.skipped, figcaption { color: var(--dim); } tr.first { background: #d1242f26; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 12px; }
figure { margin: 0; } svg text { font: 11px system-ui, sans-serif; fill: currentColor; }
rect.same { fill: var(--line); } rect.differs { fill: var(--bad); }
path { fill: none; stroke: var(--dim); } path.mark { stroke: currentColor; }
polyline { fill: none; stroke-width: 1.5; } polyline.a { stroke: #2f81f7; }
polyline.b { stroke: #e8830c; } span.a { color: #2f81f7; } span.b { color: #e8830c; }
</style>
)";

// Every piece of a user's text enters the page through this.
std::string element(std::string_view tag, std::string_view text, std::string_view style = {}) {
  return formatted("<{0}{1}>{2}</{0}>", tag, style.empty() ? "" : formatted(" class=\"{}\"", style),
                   escape_markup(text));
}

std::string row_of(std::string_view cell_tag, const std::vector<std::string>& cells,
                   std::string_view style = {}) {
  std::string row = formatted("<tr class=\"{}\">", style);
  for (const std::string& cell : cells) row += element(cell_tag, cell);
  return row + "</tr>\n";
}

std::string table_of(const std::string& rows) {
  return "<div class=\"scroll\"><table>" + rows + "</table></div>\n";
}

std::string outcome_cell(const Verdict& verdict, const std::string& check) {
  for (const CheckResult& result : verdict.checks) {
    if (result.check != check) continue;
    const char* style = result.outcome == Outcome::passed   ? "passed"
                        : result.outcome == Outcome::failed ? "failed"
                                                            : "skipped";
    return formatted(R"(<td class="{}" title="{}">{}</td>)", style, escape_markup(result.note),
                     result.outcome == Outcome::known ? "known" : style);
  }
  return verdict.problem().empty() ? "<td></td>" : element("td", "error", "failed");
}

std::string verdict_table(const Results& results) {
  std::vector<std::string> columns{"log"};
  for (const Verdict& verdict : results.verdicts) {
    for (const CheckResult& result : verdict.checks) {
      if (std::find(columns.begin() + 1, columns.end(), result.check) == columns.end()) {
        columns.push_back(result.check);
      }
    }
  }
  std::string rows = row_of("th", columns);
  for (const Verdict& verdict : results.verdicts) {
    rows += "<tr>" + element("td", verdict.log, verdict.problem().empty() ? "" : "failed");
    for (std::size_t i = 1; i < columns.size(); ++i) rows += outcome_cell(verdict, columns[i]);
    rows += "</tr>\n";
  }
  return table_of(rows);
}

std::string draw_table(const DrawDifference& draw, std::string_view remark) {
  std::string rows =
      row_of("th", {"number", "a: system", "line", "value", "b: system", "line", "value"});
  for (const DrawRow& row : draw.around) {
    std::vector<std::string> cells{std::to_string(row.number)};
    for (const std::optional<ShownDraw>* side : {&row.a, &row.b}) {
      if (*side) {
        cells.insert(cells.end(),
                     {(*side)->system.text, to_string((*side)->site), to_string((*side)->value)});
      } else {
        cells.resize(cells.size() + 3);
      }
    }
    rows += row_of("td", cells, row.number == draw.first.number ? "first" : "");
  }
  return element("h4", formatted("Draws{}{} ({}{})", draw.among.empty() ? "" : " of ", draw.among,
                                 describe_change(draw), remark)) +
         table_of(rows);
}

std::string field_table(const Finding& finding) {
  std::string rows = row_of("th", {"field", "a", "b", "distance"});
  for (const FieldDifference& field : finding.fields) {
    rows += row_of("td", {field.path, field.a, field.b, distance_of(field)});
  }
  return element("h4", formatted("Fields that differ ({} of {})", finding.fields.size(),
                                 finding.field_count)) +
         table_of(rows);
}

std::string excerpt_table(const OriginLine& line, bool is_certain) {
  if (line.excerpt.empty()) return {};
  std::string rows;
  std::uint64_t number = line.excerpt_start;
  for (const std::string& source : line.excerpt) {
    const bool is_marked = number == line.place.line;
    rows += row_of("td", {formatted("{}{}", is_marked ? "> " : "", number), one_line(source)},
                   is_marked ? "source first" : "source");
    ++number;
  }
  return element("h4", (is_certain ? "The origin: " : "A candidate: ") + to_string(line.place)) +
         table_of(rows);
}

std::string excerpt_tables(const Origin& origin) {
  std::string html;
  for (const OriginLine& line : candidates_of(origin)) {
    html += excerpt_table(line, has_certain_line(origin));
  }
  return html;
}

std::string failure_section(const CheckResult& result) {
  if (!result.finding) return element("h3", result.check + ": " + result.note, "failed");
  Finding rest = *result.finding;
  const Finding& finding = *result.finding;
  rest.draw.reset();
  if (!rest.fields.empty()) rest.paths.clear();
  rest.fields.clear();
  std::string html = element("h3", result.check + ": " + place_of(finding), "failed");
  html += element("pre", details_of(rest));
  if (finding.origin) html += excerpt_tables(*finding.origin);
  if (const std::string timeline = spread_timeline(finding); !timeline.empty()) {
    html += element("h4", "How the difference spreads") + timeline;
  }
  if (finding.draw) html += draw_table(*finding.draw, symptom_remark(finding));
  return finding.fields.empty() ? html : html + field_table(finding);
}

std::string plot_section(const Verdict& verdict) {
  if (verdict.plots.empty()) return {};
  const bool has_two_sides = !verdict.plots.begin()->second.b.empty();
  std::string html = formatted(
      R"(<details{}><summary>Series{}</summary><div class="plots">)",
      verdict.first_failure() != nullptr ? " open" : "",
      has_two_sides ? R"( of <span class="a">a</span> and <span class="b">b</span>)" : "");
  for (const auto& [name, plot] : verdict.plots) html += line_plot(name, plot);
  return html + "</div></details>\n";
}

}  // namespace

std::string to_html(const Results& results) {
  const bool has_passed = results.exit_code() == ExitCode::same;
  const std::string title =
      formatted("reprise {}: {}", results.command, has_passed ? "all agree" : "failed");
  std::string html(page_head);
  html += element("title", title) + element("h1", title, has_passed ? "passed" : "failed");
  html += verdict_table(results) + element("pre", summary_of(results));
  for (const bool failures : {true, false}) {
    for (const Verdict& verdict : results.verdicts) {
      if ((verdict.exit_code() != ExitCode::same) != failures) continue;
      std::string section =
          verdict.problem().empty() ? "" : element("pre", verdict.problem(), "failed");
      for (const std::string& note : verdict.notes) section += element("p", note);
      for (const CheckResult& result : verdict.checks) {
        if (result.outcome == Outcome::failed) section += failure_section(result);
      }
      section += plot_section(verdict);
      if (!section.empty()) html += element("h2", verdict.log) + section;
    }
  }
  return html + "</html>\n";
}

}  // namespace reprise
