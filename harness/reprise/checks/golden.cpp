// `golden`: the plain run gives the hashes that are stored beside the log. It is the one check that
// sees a change of rules between two versions of the game.
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/compare/golden_diff.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {
namespace {

void note_if_outdated(const Golden& stored, Verified& verified) {
  verified.golden_is_outdated =
      stored.header.reprise_golden < verified.golden->header.reprise_golden;
  if (!verified.golden_is_outdated) return;
  const FieldHashes& paths = verified.golden->end.paths;
  const auto sparse = std::find_if(paths.begin(), paths.end(),
                                   [](const auto& each) { return each.first.is_presence(); });
  std::string lacks = "the ticks between checkpoints";
  if (stored.header.reprise_golden == 1 && sparse != paths.end()) {
    lacks =
        formatted("which elements have {}, or {}", sparse->first.without_presence().text(), lacks);
  }
  verified.verdict.notes.push_back(
      formatted("its golden does not record {}; bless adds that", lacks));
}

class GoldenCheck final : public Check {
 public:
  std::string_view name() const override { return "golden"; }

  // A golden that is missing or damaged is bad input, and neither a pass nor a failure.
  std::optional<CheckResult> judge(const CheckContext& context, const Trace& plain,
                                   Verified& verified) const override {
    const std::filesystem::path path = golden_path_of(context.log);
    try {
      if (!std::filesystem::exists(path)) {
        throw Error(formatted("{}: the golden is missing; write it with: {}", path.string(),
                              shell_text({context.program.name, "bless", context.log.string()})));
      }
      const Golden stored = read_golden(path);
      std::optional<Finding> finding = compare_with_golden(stored, plain, context.replay);
      CheckResult result = finding ? failed(std::move(*finding)) : passed();
      result.comparisons = stored.checkpoints.size();
      note_if_outdated(stored, verified);
      return result;
    } catch (const Error& error) {
      verified.verdict.error = error.what();
      return std::nullopt;
    }
  }

  FailureMeaning meaning() const override { return {.needs_repeatable_runs = true}; }

  void advise(const CheckContext& context, Finding& finding) const override {
    const std::string& program = context.program.name;
    const std::string log = as_argument(context.log);
    // Bisect replays one log on every commit, so it cannot find an edit of that log.
    if (finding.cause.kind != Cause::Kind::log_edited) {
      finding.advice.push_back(formatted("to find the commit, add a --good one to: {}",
                                         shell_text({program, "bisect", log, "--bad", "HEAD"})));
    }
    finding.advice.push_back("if the change is meant: " + shell_text({program, "bless", log}));
  }
};

}  // namespace

const Check& golden_check() {
  static const GoldenCheck check;
  return check;
}

}  // namespace reprise
