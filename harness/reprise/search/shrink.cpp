#include <reprise/search/shrink.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/names.hpp>

#include <algorithm>

namespace reprise {
namespace {

// One crash or broken invariant must not be traded for another, though its numbers may change.
std::string kind_of(const CheckResult& failure) {
  if (failure.check != check_name::run && failure.check != check_name::invariants)
    return failure.check;
  std::string cause;
  for (const char letter : failure.finding->cause.substr(0, failure.finding->cause.find('\n'))) {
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
  const Verdict whole = verify_log(program, log, options).verdict;
  if (!whole.problem().empty()) throw Error(whole.problem());
  if (whole.first_failure() == nullptr) {
    throw Error(
        formatted("{}: it passes every check, so there is nothing to shrink. For a change "
                  "between builds, name the two builds",
                  log.string()));
  }
  options.only = {whole.first_failure()->check};
  options.locate = false;
  return shrink(log, destination, [&](const std::filesystem::path& each) -> std::optional<Symptom> {
    const Verdict verdict = each == log ? whole : verify_log(program, each, options).verdict;
    const CheckResult* failure = verdict.first_failure();
    if (failure == nullptr) return std::nullopt;
    return Symptom{kind_of(*failure), failure->finding->tick};
  });
}

}  // namespace reprise
