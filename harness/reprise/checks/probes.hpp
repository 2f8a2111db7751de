// The checks that look at one run: no NaN, the simulation's invariants, and IEEE defaults.
#pragma once

#include <reprise/run/tracer.hpp>

namespace reprise {

class Probes final : public RunObserver {
 public:
  /// With `by_system`, it also looks after each system, to name the one at fault.
  Probes(Sampling sampling, bool by_system);

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;
  bool watches_systems() const override { return true; }
  void enter_system(const Run& run, std::string_view name) override;
  void leave_system(const Run& run) override;

  void finish(TraceEnd& end) const;

 private:
  struct StateProbe {
    ProbeResult result;
    std::string suspect;  // The system since which the state has been wrong.
  };

  bool holds_nan(const Run& run);
  void look_at_environment(const Run& run, std::string_view system);
  void settle(const Run& run, StateProbe& probe, const Violation& violation) const;

  Sampling sampling_;
  bool by_system_;
  Hasher hasher_;
  std::uint64_t last_stop_;
  StateProbe finite_;
  StateProbe invariants_;
  ProbeResult environment_;
};

}  // namespace reprise
