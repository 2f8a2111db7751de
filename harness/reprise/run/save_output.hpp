// Writes the file of `run --save`, without ever replacing a good save by one that does not load.
#pragma once

#include <reprise/base/output_file.hpp>
#include <reprise/run/program.hpp>

namespace reprise {

/// Writes the save once a fresh process has loaded it; a load in this one would change a game that
/// keeps globals. It replaces only a save of the same simulation, and keeps that aside if it does
/// not load. Throws Error unless the save was written.
void write_proven_save(const Program& program, const OutputFile& file, const SaveFile& save,
                       std::optional<std::uint64_t> timeout_seconds);

}  // namespace reprise
