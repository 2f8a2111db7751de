// The checks that need only one run: `fp-env` (the floating-point environment keeps IEEE's
// defaults), `finite` (no NaN reaches the state) and `invariants` (the simulation's own check
// passes).
#include <reprise/checks/probes.hpp>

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

// Tests each tick that is hashed, up to the first fault.
class TickProbe : public Probe {
 public:
  TickProbe(const ProbeKind& kind, const Tracer& tracer)
      : tracer_(tracer), kind_(kind), last_stop_(tracer.sampling().from()) {}

  std::uint64_t next_stop(const Run&, std::uint64_t tick) final {
    return result_.fault ? never : tracer_.sampling().next_from(tick);
  }

  void on_stop(const Run& run) final {
    ++result_.looks;
    StepName suspect = std::exchange(suspect_, {});
    if (const Violation violation = test(run)) {
      fail(run, last_stop_, std::move(suspect), *violation);
      result_.fault->fields = fields_at_fault(run);
    }
    last_stop_ = run.tick();
  }

  // A state may be wrong between two systems and right by the end of the tick. So this only notes
  // the system since which it has been wrong.
  bool watches_systems() const override { return tracer_.has_steps() && tracer_.watches_systems(); }
  void leave_system(const Run& run) override {
    const WatchDraws unwatched(nullptr);
    if (!test(run)) {
      suspect_ = {};
    } else if (suspect_.empty()) {
      suspect_ = run.system();
    }
  }

  void finish(TraceEnd& end) final { end.probes.emplace(kind_.name, result_); }

 protected:
  virtual Violation test(const Run& run) = 0;
  virtual std::vector<std::string> fields_at_fault(const Run& /*run*/) const { return {}; }

  void fail(const Run& run, std::uint64_t since, StepName system, std::string cause) {
    result_.fault = {run.tick(),       since, run.instance().label(run.tick()), std::move(system),
                     std::move(cause), {}};
  }

  const Tracer& tracer_;
  const ProbeKind& kind_;
  std::uint64_t last_stop_;
  ProbeResult result_;
  StepName suspect_;
};

class FpEnvProbe final : public TickProbe {
 public:
  explicit FpEnvProbe(const Tracer& tracer) : TickProbe(fp_env_probe, tracer) {
    if (const char* fault = environment_fault()) {
      result_.fault.emplace().cause =
          std::string(fault) + " before the simulation starts, as when linked with -ffast-math";
    }
  }

  // It costs so little that it tests around every system.
  bool watches_systems() const override { return true; }
  void enter_system(const Run& run, const StepName& name) override {
    if (name.kind != StepKind::create) test_after(run, {});
  }
  void leave_system(const Run& run) override { test_after(run, run.system()); }

 private:
  Violation test(const Run&) override {
    const char* fault = environment_fault();
    return fault != nullptr ? Violation(fault) : std::nullopt;
  }

  void test_after(const Run& run, const StepName& system) {
    const Violation violation = result_.fault ? std::nullopt : test(run);
    if (!violation) return;
    const bool is_exact = !system.empty() && run.tick() > 0;
    fail(run, is_exact ? run.tick() - 1 : std::min(last_stop_, run.tick()), system, *violation);
  }
};

class FiniteProbe final : public TickProbe {
 public:
  explicit FiniteProbe(Tracer& tracer) : TickProbe(finite_probe, tracer) { tracer.look_for_nans(); }

 private:
  Violation test(const Run&) override {
    return tracer_.found_nan() ? Violation("a NaN reached the state") : std::nullopt;
  }
  std::vector<std::string> fields_at_fault(const Run& run) const override {
    return nan_fields(run.instance());
  }
};

class InvariantsProbe final : public TickProbe {
 public:
  explicit InvariantsProbe(const Tracer& tracer) : TickProbe(invariants_probe, tracer) {}

 private:
  Violation test(const Run& run) override {
    try {
      return run.instance().check();
    } catch (const std::exception& error) {
      return error.what();
    }
  }
};

class SeriesProbe final : public TickProbe {
 public:
  explicit SeriesProbe(const Tracer& tracer) : TickProbe(series_probe, tracer) {}

 private:
  Violation test(const Run& run) override {
    Series series;
    run.instance().series(series);
    return std::nullopt;
  }
};

template <class Kind>
std::unique_ptr<Probe> start_probe(const Replay& /*replay*/, Tracer& tracer) {
  return std::make_unique<Kind>(tracer);
}

class HealthCheck : public Check {
 public:
  explicit HealthCheck(const ProbeKind& kind) : kind_(kind) {}

  std::string_view name() const final { return kind_.name; }
  const ProbeKind* probe() const override { return &kind_; }

  std::optional<CheckResult> judge(const CheckContext& context, const Trace& trace,
                                   Verified&) const override {
    if (trace.end.failure) return failed(finding_of(*trace.end.failure));
    const ProbeResult& probe = trace.end.probes.at(std::string(name()));
    if (!probe.fault) return passed(probe.looks);
    CheckResult result = failed(finding_of(trace_back(context, *probe.fault)));
    result.comparisons = probe.looks;
    return result;
  }

 private:
  // Narrows the fault to its first tick, and then to a system.
  ProbeFault trace_back(const CheckContext& context, ProbeFault fault) const {
    if (!context.options.locate && !context.known.names(name())) return fault;
    const auto replay_interval = [&](bool by_system) {
      TraceRequest request{.from = fault.since,
                           .until = fault.tick,
                           .hash_ticks = Ranges::all(),
                           .probes = {&kind_},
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

  const ProbeKind& kind_;
};

class InvariantsCheck final : public HealthCheck {
 public:
  InvariantsCheck() : HealthCheck(invariants_probe) {}

  // The plain run does not call check, which might change the game. A trial of `observers` does.
  const ProbeKind* probe() const override { return nullptr; }
  std::function<Trace()> own_replay(const CheckContext& context) const override {
    return [&context] {
      return context.side_of({}, {.probes = {&invariants_probe}}).trace(context.request);
    };
  }

  std::string why_skipped(const CheckContext& context) const override {
    return context.replay.simulation->has_check ? "" : "the simulation has no check";
  }

  FailureMeaning meaning() const override { return {.has_distinct_causes = true}; }
};

class FiniteCheck final : public HealthCheck {
 public:
  FiniteCheck() : HealthCheck(finite_probe) {}

  std::string why_skipped(const CheckContext& context) const override {
    return context.replay.simulation->is_hashed_as_its_save
               ? "the state is bytes, with no numbers to look at"
               : "";
  }
};

}  // namespace

const ProbeKind fp_env_probe{"fp-env", start_probe<FpEnvProbe>};
const ProbeKind finite_probe{"finite", start_probe<FiniteProbe>};
const ProbeKind invariants_probe{"invariants", start_probe<InvariantsProbe>};
const ProbeKind series_probe{"series", start_probe<SeriesProbe>};

const Check& fp_env_check() {
  static const HealthCheck check(fp_env_probe);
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
