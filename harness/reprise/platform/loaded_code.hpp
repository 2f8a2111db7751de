// Which code this process runs, to tell whether an earlier result is still about it.
#pragma once

#include <reprise/state/hash.hpp>

#include <span>
#include <string>
#include <vector>

namespace reprise {

/// The shared libraries that are loaded now, plug-ins included. None on Windows.
std::vector<std::string> loaded_libraries();

/// Of the files' contents, each read once in a process. Safe from any thread.
Hash digest_of_files(std::span<const std::string> paths);

/// Of this program and its libraries, but for the system's, which machines update on their own.
Hash digest_of_program(const std::string& path);

}  // namespace reprise
