// A corpus is a folder of logs and their goldens. This finds the files in one.
#pragma once

#include <reprise/sim/simulation.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

/// The files named, and every *.replay.jsonl under the folders named, through links too, in a fixed
/// order. Throws Error for a path with none, since comparing nothing is never a pass.
std::vector<std::filesystem::path> find_logs(const std::vector<std::string>& paths);

/// The goldens of these simulations, under the folders named, that belong to none of `logs`.
std::vector<std::filesystem::path> find_goldens_with_no_log(
    const std::vector<std::string>& paths, const std::vector<std::filesystem::path>& logs,
    Simulations simulations);

}  // namespace reprise
