// `catch-up`: advance(n) gives the same state as n single ticks, within the simulation's tolerance.
// run/catch_up.hpp makes the comparison.
#include <reprise/checks/table.hpp>
#include <reprise/run/catch_up.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {
namespace {

class CatchUpCheck final : public Check {
 public:
  std::string_view name() const override { return catch_up_key; }

  std::string why_skipped(const CheckContext& context) const override {
    const Simulation& simulation = *context.replay.simulation;
    if (!simulation.has_advance) return "the simulation has no advance";
    return simulation.has_save ? "" : "the simulation has no save";
  }

  // The usual stretches need no replay of their own, unless their saves spoil the one they share.
  std::vector<Trial> trials(const CheckContext& context) const override {
    if (context.options.thorough) return {};
    return {Trial{.check = this,
                  .name = "with the saves and advances of a catch-up",
                  .setup = {.probes = {&catch_up_probe}},
                  .lanes = {ReplayLane::second_run}}};
  }

  std::function<Trace()> own_replay(const CheckContext& context) const override {
    // A catch-up makes its own runs, so the traced run ends at once.
    const TraceRequest no_ticks{.until = context.replay.first_tick(),
                                .timeout_seconds = context.request.timeout_seconds};
    const TraceJob job{.request = no_ticks, .catch_up = CatchUpRequest{context.options.thorough}};
    return [&context, job] { return ask_self(context.program, context.log, job); };
  }

  std::optional<CheckResult> judge(const CheckContext&, const Trace& trace,
                                   Verified&) const override {
    if (trace.end.failure) return failed(finding_of(*trace.end.failure));
    const ProbeResult& probe = trace.end.probes.at(std::string(name()));
    if (probe.looks == 0 && !probe.fault) return skipped("every tick of the log has an input");
    CheckResult result = probe.fault ? failed(finding_of(*probe.fault)) : passed();
    result.comparisons = probe.looks;
    if (!probe.fault) result.note = probe.note;
    return result;
  }

  // It advances a loaded save, so a lossy save fails it too.
  FailureMeaning meaning() const override {
    return {.needs_repeatable_runs = true,
            .relies_on = {&observers_check(), &autosave_check(), &reload_check(), &resume_check()}};
  }
};

}  // namespace

const Check& catch_up_check() {
  static const CatchUpCheck check;
  return check;
}

}  // namespace reprise
