// `repeat`: a second run in the same process gives the same result. isolate.cpp also blames this
// check when two runs that were alike differ.
#include <reprise/checks/table.hpp>

#include <string_view>
#include <vector>

namespace reprise {
namespace {

class RepeatCheck final : public Check {
 public:
  std::string_view name() const override { return "repeat"; }

  std::vector<Trial> trials(const CheckContext&) const override {
    return {Trial{.check = this,
                  .name = "a second run in the same process",
                  .setup = {.variation = {.earlier_runs = 1}},
                  .hint = "something outlives a run: a static, a global or rand()",
                  .lanes = {ReplayLane::second_run}}};
  }

  FailureMeaning meaning() const override { return {.spoils_other_trials = true}; }
};

}  // namespace

const Check& repeat_check() {
  static const RepeatCheck check;
  return check;
}

}  // namespace reprise
