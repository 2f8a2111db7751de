// The checks that need only the plain run: `fp-env` (the floating-point environment keeps IEEE's
// defaults), `finite` (no NaN reaches the state) and `invariants` (the simulation's own check
// passes). They test the same ticks, so they share one probe.
#include <reprise/checks/table.hpp>
#include <reprise/run/tracer.hpp>
#include <reprise/state/diff.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reprise {
namespace {

// Null if all is well. It tests by arithmetic and reads no register, so it works on every target.
const char* environment_fault() {
  volatile double one = 1;
  volatile double tiny = 0x1p-80;
  volatile double above = one + tiny;
  volatile double below = one - tiny;
  if (above != one || below != one) return "the rounding mode is not round-to-nearest";
  volatile auto least = std::bit_cast<double>(std::uint64_t{1});
  volatile double twice = least + least;
  const double sum = twice;
  return std::bit_cast<std::uint64_t>(sum) == 2 ? nullptr : "subnormal numbers are flushed to zero";
}

std::vector<std::string> nan_fields(StateView state) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> paths;
  each_leaf(state_text(state), [&](const std::string& path, const Json& value) {
    const bool is_nan = value.if_string() != nullptr && value.if_string()->starts_with("nan:");
    if (is_nan && paths.size() < most_listed) paths.push_back(path);
  });
  return paths;
}

Violation violation_in(Instance& instance) {
  try {
    return instance.check();
  } catch (const std::exception& error) {
    return error.what();
  }
}

class HealthProbe final : public Probe {
 public:
  HealthProbe(Sampling sampling, bool by_system);

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;
  bool watches_systems() const override { return true; }
  void enter_system(const Run& run, const StepName& name) override;
  void leave_system(const Run& run) override;

  void finish(TraceEnd& end) const override;

 private:
  struct StateProbe {
    ProbeResult result;
    StepName suspect;  // The system since which the state has been wrong.
  };

  bool holds_nan(const Run& run);
  void test_environment(const Run& run, const StepName& system);
  void record(const Run& run, StateProbe& probe, const Violation& violation) const;

  Sampling sampling_;
  bool by_system_;
  Hasher hasher_;
  std::uint64_t last_stop_;
  StateProbe finite_;
  StateProbe invariants_;
  ProbeResult environment_;
};

HealthProbe::HealthProbe(Sampling sampling, bool by_system)
    : sampling_(std::move(sampling)), by_system_(by_system), last_stop_(sampling_.from()) {
  if (const char* fault = environment_fault()) {
    environment_.fault = ProbeFault{};
    environment_.fault->cause =
        std::string(fault) + " before the simulation starts, as when linked with -ffast-math";
  }
}

std::uint64_t HealthProbe::next_stop(const Run&, std::uint64_t tick) {
  return sampling_.next_from(tick);
}

bool HealthProbe::holds_nan(const Run& run) {
  bool found = false;
  hasher_.hash(run.instance(), found);
  return found;
}

void HealthProbe::on_stop(const Run& run) {
  test_environment(run, {});
  if (!finite_.result.fault) {
    record(run, finite_, holds_nan(run) ? Violation("a NaN reached the state") : std::nullopt);
    if (finite_.result.fault) finite_.result.fault->fields = nan_fields(run.instance());
  }
  if (!invariants_.result.fault) record(run, invariants_, violation_in(run.instance()));
  last_stop_ = run.tick();
}

void HealthProbe::record(const Run& run, StateProbe& probe, const Violation& violation) const {
  ++probe.result.looks;
  StepName suspect = std::exchange(probe.suspect, {});
  if (!violation) return;
  probe.result.fault = {run.tick(),         last_stop_, run.instance().label(run.tick()),
                        std::move(suspect), *violation, {}};
}

void HealthProbe::enter_system(const Run& run, const StepName& name) {
  if (name.kind != StepKind::create) test_environment(run, {});
}

void HealthProbe::leave_system(const Run& run) {
  test_environment(run, run.system());
  if (!by_system_ || (run.tick() <= sampling_.from() && run.system().kind != StepKind::create))
    return;
  const WatchDraws unwatched(nullptr);
  const auto update = [&](StateProbe& probe, bool is_wrong) {
    if (!is_wrong) probe.suspect = {};
    if (is_wrong && probe.suspect.empty()) probe.suspect = run.system();
  };
  update(finite_, holds_nan(run));
  update(invariants_, violation_in(run.instance()).has_value());
}

void HealthProbe::test_environment(const Run& run, const StepName& system) {
  if (environment_.fault) return;
  const char* fault = environment_fault();
  if (fault == nullptr) return;
  const bool is_exact = !system.empty() && run.tick() > 0;
  const std::uint64_t since = is_exact ? run.tick() - 1 : std::min(last_stop_, run.tick());
  environment_.fault = {run.tick(), since, run.instance().label(run.tick()), system, fault, {}};
}

void HealthProbe::finish(TraceEnd& end) const {
  end.probes.emplace(finite_check().name(), finite_.result);
  end.probes.emplace(invariants_check().name(), invariants_.result);
  end.probes.emplace(fp_env_check().name(), environment_).first->second.looks =
      finite_.result.looks;
}

std::unique_ptr<Probe> start_health_probe(const Sampling& sampling, bool by_system) {
  return std::make_unique<HealthProbe>(sampling, by_system);
}

class HealthCheck : public Check {
 public:
  StartProbe probe() const override { return start_health_probe; }

  std::optional<CheckResult> judge(const CheckContext& context, const Trace& plain,
                                   Verified&) const override {
    const ProbeResult& probe = plain.end.probes.at(std::string(name()));
    if (!probe.fault) return passed(probe.looks);
    CheckResult result = failed(
        finding_of(context.options.locate ? trace_back(context, *probe.fault) : *probe.fault));
    result.comparisons = probe.looks;
    return result;
  }

 private:
  // Narrows the fault to its first tick, and then to a system.
  ProbeFault trace_back(const CheckContext& context, ProbeFault fault) const {
    const auto replay_interval = [&](bool by_system) {
      TraceRequest request{.from = fault.since,
                           .until = fault.tick,
                           .hash_ticks = Ranges::all(),
                           .probes = all_probes(),
                           .timeout_seconds = context.request.timeout_seconds};
      if (by_system) {
        request.sampling = EveryStep{};
        request.timeout_seconds = timeout_with_steps(context.request);
      }
      Trace trace = context.plain_side().trace(request);
      std::optional<ProbeFault>& found = trace.end.probes[std::string(name())].fault;
      if (found) fault = std::move(*found);
    };
    if (fault.tick - fault.since > 1) replay_interval(false);
    if (fault.tick - fault.since <= 1 && fault.system.empty()) replay_interval(true);
    return fault;
  }
};

class FpEnvCheck final : public HealthCheck {
 public:
  std::string_view name() const override { return "fp-env"; }
};

class FiniteCheck final : public HealthCheck {
 public:
  std::string_view name() const override { return "finite"; }
};

class InvariantsCheck final : public HealthCheck {
 public:
  std::string_view name() const override { return "invariants"; }

  std::string why_skipped(const CheckContext& context) const override {
    return context.replay.simulation->has_check ? "" : "the simulation has no check";
  }

  FailureMeaning meaning() const override { return {.has_distinct_causes = true}; }
};

}  // namespace

const Check& fp_env_check() {
  static const FpEnvCheck check;
  return check;
}

const Check& finite_check() {
  static const FiniteCheck check;
  return check;
}

const Check& invariants_check() {
  static const InvariantsCheck check;
  return check;
}

}  // namespace reprise
