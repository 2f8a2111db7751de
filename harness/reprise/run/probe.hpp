// A probe looks for a fault that shows in one run, with nothing to compare it with, such as a NaN.
// It observes the run beside the Tracer, and leaves its results in the trace's last line. checks/
// has the probes themselves.
#pragma once

#include <reprise/run/runner.hpp>

#include <memory>

namespace reprise {

class Sampling;

class Probe : public RunObserver {
 public:
  /// Adds a result to `end.probes` under the name of each check that this probe serves.
  virtual void finish(TraceEnd& end) const = 0;
};

/// Makes a probe for one run, which tests the ticks that `sampling` hashes. With `by_system` it
/// also tests after each system, to name the one at fault.
using StartProbe = std::unique_ptr<Probe> (*)(const Sampling& sampling, bool by_system);

}  // namespace reprise
