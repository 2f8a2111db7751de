#include <reprise/search/shrink.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/compare/diff_sides.hpp>

#include <algorithm>

namespace reprise {
namespace {

// Shrinking must not trade one crash or broken invariant for another, so for such checks the kind
// includes the first line of the cause. Its numbers are masked, since they may change.
std::string kind_of(const CheckResult& failure) {
  const Check* check = find_check(failure.check);
  REPRISE_ASSERT(check != nullptr && failure.finding);
  if (!check->meaning().has_distinct_causes) return failure.check;
  const std::string& text = failure.finding->cause.text;
  std::string cause;
  for (const char letter : text.substr(0, text.find('\n'))) {
    const bool is_in_number =
        (letter >= '0' && letter <= '9') || (letter == '.' && cause.ends_with('#'));
    if (!is_in_number || !cause.ends_with('#')) cause += is_in_number ? '#' : letter;
  }
  return formatted("{}: {}", failure.check, cause);
}

}  // namespace

Shrunk shrink_log(const Program& program, const std::filesystem::path& log,
                  const std::filesystem::path& destination, VerifyOptions options) {
  options.required.clear();
  options.known.fix_to(log.parent_path());
  Verified verified = verify_log(program, log, options);
  const Verdict& whole = verified.verdict;
  if (!whole.problem().empty()) throw Error(whole.problem());
  if (whole.first_failure() == nullptr) {
    throw Error(
        formatted("{}: it passes every check, so there is nothing to shrink. For a change "
                  "between builds, name the two builds",
                  log.string()));
  }
  options.only = verified.needed_to_fail[find_check(whole.first_failure()->check)];
  options.locate = false;
  return shrink(log, destination, [&](const std::filesystem::path& each) -> std::optional<Symptom> {
    const Verdict verdict = each == log ? whole : verify_log(program, each, options).verdict;
    const CheckResult* failure = verdict.first_failure();
    if (failure == nullptr) return std::nullopt;
    return Symptom{kind_of(*failure), failure->finding->tick};
  });
}

Shrunk shrink_for_builds(const std::string& build_a, const std::string& build_b,
                         const std::filesystem::path& log, const std::filesystem::path& destination,
                         const VerifyOptions& checks) {
  LocateOptions options;
  options.request.timeout_seconds = checks.timeout_seconds;
  if (checks.thorough) options.request.hash_ticks = Ranges::all();
  options.finds_values = false;
  return shrink(log, destination, [&](const std::filesystem::path& each) -> std::optional<Symptom> {
    const std::optional<Finding> finding =
        locate(program_side("a", build_named(build_a), each),
               program_side("b", build_named(build_b), each), options)
            .finding;
    if (!finding) return std::nullopt;
    return Symptom{"the builds part in " + finding->system.text, finding->tick};
  });
}

}  // namespace reprise
