// Fills in a Simulation from the struct of functions that a game in C gives.
#pragma once

#include <reprise/reprise.h>
#include <reprise/sim/simulation.hpp>

namespace reprise {

/// It borrows `sim`. Throws Error if a member that it needs is missing.
Simulation simulation_from_c(const reprise_sim& sim, CompiledBy compiled_by);

}  // namespace reprise
