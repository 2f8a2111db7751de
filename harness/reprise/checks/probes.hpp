// The probes of `fp-env`, `finite` and `invariants`, and one that only calls `series`. Each tests
// the ticks that the tracer hashes.
#pragma once

#include <reprise/run/probe.hpp>

namespace reprise {

extern const ProbeKind fp_env_probe;
extern const ProbeKind finite_probe;
extern const ProbeKind invariants_probe;
extern const ProbeKind series_probe;

}  // namespace reprise
