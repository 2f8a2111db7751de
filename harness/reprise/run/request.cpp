#include <reprise/run/request.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>
#include <string_view>

namespace reprise {

std::uint64_t timeout_with_steps(const TraceRequest& request) {
  constexpr std::uint64_t factor = 10;
  return std::min(request.timeout_seconds.value_or(default_timeout_seconds), never / factor) *
         factor;
}

std::uint64_t seconds_to_answer(const TraceRequest& request) {
  constexpr std::uint64_t grace = 5;
  const std::uint64_t timeout = request.timeout_seconds.value_or(default_timeout_seconds);
  return timeout == 0 ? 0 : std::max(timeout, timeout + grace);
}

void expect_applicable(const TraceJob& job, const Simulation& simulation) {
  const auto lacks = [&](std::string_view option, std::string_view member) {
    return Error(
        formatted("{} would change nothing: {} has no {}", option, simulation.name, member));
  };
  const Variation& variation = job.variation;
  const RunOptions& run = variation.run;
  if ((run.rate || run.burst_rate) && !simulation.has_frame) throw lacks("a step rate", "frame");
  if (run.workers && simulation.workers == 0) throw lacks("--workers", "workers");
  if (job.catch_up && !simulation.has_advance) throw lacks("--catch-up", "advance");
  if (run.rollbacks && simulation.rollback_ticks == 0) throw lacks("--rollback", "rollback_ticks");
  if (run.bursts.has_value() != run.burst_rate.has_value()) {
    throw Error("--bursts and --burst-rate go together");
  }
  if ((variation.earlier_rate || variation.earlier_hashes) && !variation.earlier_runs) {
    throw Error("--earlier-rate and --earlier-hashes need --earlier-runs");
  }
  if (variation.bot_seed && variation.bot_inputs.empty()) throw Error("--bot-seed needs --play");
}

}  // namespace reprise
