// `observers`: check, visit and series only read. One that mends a cache as it goes makes the
// tested game differ from the shipped one, which never calls it.
#include <reprise/base/format.hpp>
#include <reprise/checks/probes.hpp>
#include <reprise/checks/table.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class ObserversCheck final : public Check {
 public:
  std::string_view name() const override { return "observers"; }

  std::string why_skipped(const CheckContext& context) const override {
    return context.replay.last_tick == context.replay.first_tick() ? "the log has no ticks" : "";
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const std::uint64_t stride = sparse_stride(context.checkpoints());
    std::vector<Trial> trials{
        {.check = this,
         .name = formatted("with the state visited only every {} ticks", stride),
         .setup = {.visit_stride = stride},
         .hint = "visit, or an Adapter, changes the game: a cache that it rebuilds?",
         .suits_an_earlier_run = true}};
    const auto add = [&](std::string_view member, const ProbeKind& probe) {
      trials.push_back({.check = this,
                        .name = formatted("with {} called after each tick", member),
                        .setup = {.probes = {&probe}},
                        .hint = formatted("{} changes the game: a cache that it rebuilds?", member),
                        .lanes = {ReplayLane::second_run}});
    };
    if (context.replay.simulation->has_check) add("check", invariants_probe);
    if (context.replay.simulation->has_series) add("series", series_probe);
    return trials;
  }
};

}  // namespace

const Check& observers_check() {
  static const ObserversCheck check;
  return check;
}

}  // namespace reprise
