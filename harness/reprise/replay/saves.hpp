// Saving and loading any plugged-in simulation.
#pragma once

#include <reprise/replay/simulation.hpp>
#include <reprise/save/save_file.hpp>

#include <filesystem>
#include <memory>

namespace reprise {

/// Throws LoadError.
SaveFile read_save_file(const std::filesystem::path& path);

/// A new simulation object with the save's state: migrated, loaded, healed, then checked.
/// Throws LoadError.
std::unique_ptr<Instance> restore(const Simulation& simulation, SaveFile save);

/// Writes the file, unless the state could not be loaded from it again, or the file is a save from
/// a newer version. Throws Error.
void write_save_file(const std::filesystem::path& path, const Simulation& simulation,
                     SaveFile save);

}  // namespace reprise
