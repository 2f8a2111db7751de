// A probe looks for a fault that shows in one run, with nothing to compare it with, such as a NaN.
// It observes the run after the Tracer, and leaves its results in the trace's last line. checks/
// has the probes themselves.
#pragma once

#include <reprise/run/runner.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace reprise {

class Tracer;

class Probe : public RunObserver {
 public:
  /// Called once the game has ended. A check's result goes in `end.probes`, under its name.
  virtual void finish(TraceEnd& end) = 0;
};

struct ProbeKind {
  std::string_view name;  ///< As `trace --probe-with` takes it.
  /// Makes a probe for one run. It may use what the tracer has hashed, to spare a second hash.
  std::unique_ptr<Probe> (*start)(const Replay& replay, Tracer& tracer);
};

using Probes = std::vector<const ProbeKind*>;

}  // namespace reprise
