// However a command ends, by Ctrl-C or kill -9 too, it leaves no replay running and no temporary
// file. The first use of anything here sets that up.
#pragma once

#include <reprise/base/output_file.hpp>

#include <filesystem>
#include <shared_mutex>

namespace reprise {

/// A new temporary folder for files that a report names. It outlives the command, unless that is
/// interrupted. Throws Error.
std::filesystem::path make_kept_folder();

/// The folder that holds all this process's temporary files. Throws Error.
const std::filesystem::path& scratch_root();

/// The POSIX process group that replays join, so that they end with us; 0 if there is none.
int replay_group();

/// While this is held, a Ctrl-C waits. After a Ctrl-C it never returns, so that a replay that we
/// killed is not taken for one that failed. Do not nest it.
[[nodiscard]] std::shared_lock<std::shared_mutex> hold_off_interrupts();

/// A Ctrl-C waits for the write, which would otherwise leave its draft behind. Throws Error.
void write_uninterrupted(const OutputFile& file, Content content);

}  // namespace reprise
