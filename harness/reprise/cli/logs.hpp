#pragma once

#include <reprise/platform/option.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

Option log_argument(std::string& log);
Option paths_argument(std::vector<std::string>& paths);

/// The files named, and every *.replay.jsonl under the folders named, in a fixed order.
/// Throws Error for a path with none, since comparing nothing is never a pass.
std::vector<std::filesystem::path> find_logs(const std::vector<std::string>& paths);

/// Throws Error if the file exists, unless `force` is set.
void refuse_to_overwrite(const std::filesystem::path& path, bool force);

}  // namespace reprise
