// `workers`: the result does not depend on the number of worker threads.
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class WorkersCheck final : public Check {
 public:
  std::string_view name() const override { return "workers"; }
  FailureMeaning meaning() const override { return {.varies_a_setting = true}; }

  std::string why_skipped(const CheckContext& context) const override {
    return context.replay.simulation->workers == 0 ? "the simulation declares no workers" : "";
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const unsigned usual = context.replay.simulation->workers;
    std::vector<Trial> trials;
    for (const unsigned count : std::set{usual == 1 ? 3 : 1U, usual + 1}) {
      trials.push_back({this, "with " + counted(count, "worker"), {{.run = {.workers = count}}}});
    }
    return trials;
  }
};

}  // namespace

const Check& workers_check() {
  static const WorkersCheck check;
  return check;
}

}  // namespace reprise
