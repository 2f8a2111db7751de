// `run`: the plain run reaches the end of the log, with no crash, exception or hang. Every other
// check needs that run, so verify.cpp reports its failure and stops.
#include <reprise/checks/table.hpp>

#include <optional>
#include <string_view>

namespace reprise {
namespace {

class RunCheck final : public Check {
 public:
  std::string_view name() const override { return "run"; }

  // A run that did not crash has compared nothing, so it counts only if the user named this check.
  std::optional<CheckResult> judge(const CheckContext& context, const Trace&,
                                   Verified&) const override {
    return passed(context.options.is_asked_for(*this) ? 1 : 0);
  }

  FailureMeaning meaning() const override { return {.has_distinct_causes = true}; }
};

}  // namespace

const Check& run_check() {
  static const RunCheck check;
  return check;
}

}  // namespace reprise
