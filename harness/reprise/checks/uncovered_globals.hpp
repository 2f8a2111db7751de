// Lists the globals that ticks change, and that neither the hash nor the save covers. They are no
// fault by themselves, so this is a note and no check.
#pragma once

#include <reprise/run/probe.hpp>

namespace reprise {

/// It leaves its note under its own name.
extern const ProbeKind uncovered_globals_probe;

}  // namespace reprise
