// Loading a save into a simulation that is behind the run-time interface.
#pragma once

#include <reprise/save/storage.hpp>
#include <reprise/sim/simulation.hpp>

#include <memory>

namespace reprise {

/// A new simulation object with the save's state: migrated, loaded, healed, then checked.
/// Throws LoadError.
std::unique_ptr<Instance> restore(const Simulation& simulation, SaveFile save);

}  // namespace reprise
