#include <reprise/cli/logs.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/trace/log.hpp>

#include <set>

namespace reprise {

namespace fs = std::filesystem;

Option log_argument(std::string& log) {
  return text_option("LOG", "", "A NAME.replay.jsonl", log).required();
}

Option paths_argument(std::vector<std::string>& paths) {
  return list_option("PATH", "", "Logs, or folders to search for *.replay.jsonl", paths);
}

std::vector<fs::path> find_logs(const std::vector<std::string>& paths) {
  std::vector<fs::path> logs;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    if (!fs::exists(path)) throw Error(formatted("{}: no such file or folder", path));
    std::set<std::string> found;
    if (fs::is_directory(path)) {
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        std::string name = entry.path().generic_string();
        if (name.ends_with(log_suffix) && !entry.is_directory()) found.insert(std::move(name));
      }
    } else {
      found.insert(path);
    }
    if (found.empty()) throw Error(formatted("{}: no logs (*{}) in this folder", path, log_suffix));
    for (const std::string& log : found) {
      if (seen.insert(fs::absolute(log).lexically_normal()).second) logs.emplace_back(log);
    }
  }
  return logs;
}

void refuse_to_overwrite(const fs::path& path, bool force) {
  if (force || !fs::exists(path)) return;
  throw Error(formatted("{}: already exists; add --force to overwrite it", path.string()));
}

}  // namespace reprise
