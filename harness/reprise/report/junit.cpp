#include <reprise/report/junit.hpp>

#include <reprise/base/format.hpp>
#include <reprise/report/line_at_fault.hpp>
#include <reprise/report/markup.hpp>
#include <reprise/report/source_text.hpp>
#include <reprise/report/text.hpp>

#include <map>
#include <set>

namespace reprise {
namespace {

struct JunitTotals {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;
  double seconds = 0;

  void add(const JunitTotals& part) {
    tests += part.tests;
    failures += part.failures;
    errors += part.errors;
    skipped += part.skipped;
    seconds += part.seconds;
  }

  std::string attributes() const {
    return formatted(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.6f}")", tests,
                     failures, errors, skipped, seconds);
  }
};

std::string junit_properties(const Verdict& verdict) {
  std::string lines;
  for (const auto& [name, compiler] : verdict.builds) {
    lines += formatted("      <property name=\"build {}\" value=\"{}\"/>\n", escape_markup(name),
                       escape_markup(compiler));
  }
  return lines.empty() ? "" : formatted("    <properties>\n{}    </properties>\n", lines);
}

std::string junit_outcome(const CheckResult& result) {
  if (result.outcome == Outcome::passed) return {};
  if (result.outcome != Outcome::failed) {
    return formatted("<skipped message=\"{}\"/>", escape_markup(result.note));
  }
  return formatted("<failure message=\"{}\">{}</failure>",
                   escape_markup(headline_with_origin(result)),
                   result.finding ? escape_markup(details_of(*result.finding)) : "");
}

std::string junit_place(const CheckResult& result) {
  const std::optional<SourceLine> place = line_at_fault(result, report_folder());
  return place ? formatted(R"( file="{}" line="{}")", escape_markup(place->file), place->line) : "";
}

class JunitWriter {
 public:
  void add_suite(const Verdict& verdict) {
    JunitTotals totals;
    std::string cases;
    for (const CheckResult& result : verdict.checks) {
      const double seconds = result.seconds.value_or(0);
      totals.add({.tests = 1,
                  .failures = result.outcome == Outcome::failed ? 1U : 0U,
                  .skipped = result.outcome == Outcome::skipped || result.outcome == Outcome::known
                                 ? 1U
                                 : 0U,
                  .seconds = seconds});
      cases +=
          test_case(verdict.log, result.check, seconds, junit_outcome(result), junit_place(result));
    }
    if (const std::string problem = verdict.problem(); !problem.empty()) {
      totals.add({.tests = 1, .errors = 1});
      cases += test_case(verdict.log, "input", 0,
                         formatted("<error message=\"{}\"/>", escape_markup(problem)));
    }
    suites_ +=
        formatted("  <testsuite name=\"{}\" {}>\n{}{}  </testsuite>\n", escape_markup(verdict.log),
                  totals.attributes(), junit_properties(verdict), cases);
    totals_.add(totals);
  }

  std::string document(std::string_view command) const {
    return formatted(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"reprise {}\" {}>\n{}"
        "</testsuites>\n",
        escape_markup(command), totals_.attributes(), suites_);
  }

 private:
  std::string test_case(const std::string& log, std::string_view check, double seconds,
                        std::string_view outcome, std::string_view place = {}) {
    return formatted("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.6f}\"{}>{}</testcase>\n",
                     escape_markup(log), distinct(escape_markup(formatted("{}: {}", log, check))),
                     seconds, place, outcome);
  }

  // GitLab keeps only the first of the cases that share a name, so a pass could hide a failure.
  std::string distinct(const std::string& name) {
    std::string numbered = name;
    while (!names_.insert(numbered).second) {
      numbered = formatted("{} ({})", name, ++repeats_[name] + 1);
    }
    return numbered;
  }

  std::string suites_;
  JunitTotals totals_;
  std::set<std::string> names_;
  std::map<std::string, std::size_t> repeats_;
};

}  // namespace

std::string to_junit(const Results& results) {
  JunitWriter writer;
  for (const Verdict& verdict : results.verdicts) writer.add_suite(verdict);
  return writer.document(results.command);
}

}  // namespace reprise
