#include <reprise/report/ci.hpp>

#include <reprise/base/format.hpp>
#include <reprise/report/markup.hpp>
#include <reprise/report/text.hpp>

#include <algorithm>

namespace reprise {
namespace {

std::string headline_of(const CheckResult& result) {
  return result.finding ? place_of(*result.finding) : result.note;
}

std::string junit_case(const std::string& log, std::string_view name, std::string_view inside) {
  return formatted("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", escape_markup(log),
                   escape_markup(name), inside);
}

std::string junit_suite(const Verdict& verdict) {
  std::string cases;
  for (const auto& [name, compiler] : verdict.builds) {
    cases += formatted("      <property name=\"build {}\" value=\"{}\"/>\n", escape_markup(name),
                       escape_markup(compiler));
  }
  if (!cases.empty()) cases = formatted("    <properties>\n{}    </properties>\n", cases);
  std::map<Outcome, std::size_t> counts;
  for (const CheckResult& result : verdict.checks) {
    ++counts[result.outcome];
    std::string inside;
    if (result.outcome == Outcome::skipped) {
      inside = formatted("<skipped message=\"{}\"/>", escape_markup(result.note));
    } else if (result.outcome == Outcome::failed) {
      inside = formatted("<failure message=\"{}\">{}</failure>", escape_markup(headline_of(result)),
                         result.finding ? escape_markup(details_of(*result.finding)) : "");
    }
    cases += junit_case(verdict.log, result.check, inside);
  }
  const std::size_t errors = verdict.problem().empty() ? 0 : 1;
  if (errors > 0) {
    cases += junit_case(verdict.log, "input",
                        formatted("<error message=\"{}\"/>", escape_markup(verdict.problem())));
  }
  return formatted(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}"
      "  </testsuite>\n",
      escape_markup(verdict.log), verdict.checks.size() + errors, counts[Outcome::failed], errors,
      counts[Outcome::skipped], cases);
}

std::string escape_for_github(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    const bool is_special = special.find(letter) != std::string_view::npos;
    escaped += is_special ? formatted("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace

std::string to_junit(const Results& results) {
  std::string xml =
      formatted("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"reprise {}\">\n",
                escape_markup(results.command));
  for (const Verdict& verdict : results.verdicts) xml += junit_suite(verdict);
  return xml + "</testsuites>\n";
}

std::string to_github_annotations(const Results& results, std::string_view workspace) {
  std::string commands;
  const auto annotate = [&](std::string_view file, std::uint32_t line, const std::string& title,
                            const std::string& message) {
    if (!workspace.empty() && file.starts_with(std::string(workspace) + '/')) {
      file.remove_prefix(workspace.size() + 1);
    }
    constexpr std::string_view in_property = "%\r\n:,";
    commands +=
        formatted("::error file={},line={},title={}::{}\n", escape_for_github(file, in_property),
                  line, escape_for_github(title, in_property), escape_for_github(message, "%\r\n"));
  };
  for (const Verdict& verdict : results.verdicts) {
    if (!verdict.problem().empty()) annotate(verdict.log, 1, "Reprise", verdict.problem());
    for (const CheckResult& result : verdict.checks) {
      if (result.outcome != Outcome::failed) continue;
      const DrawSite* site = result.finding ? result.finding->site() : nullptr;
      annotate(site != nullptr ? site->file : verdict.log, site != nullptr ? site->line : 1,
               "Reprise: " + result.check,
               formatted("{}: {}\n{}", verdict.log, headline_of(result),
                         result.finding ? details_of(*result.finding) : ""));
    }
  }
  return commands;
}

}  // namespace reprise
