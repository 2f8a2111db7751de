#include <reprise/run/corpus.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/formats/log.hpp>

#include <algorithm>
#include <set>

namespace reprise {

namespace {

namespace fs = std::filesystem;

void add_files_under(const fs::path& folder, std::set<fs::path>& entered,
                     std::set<std::string>& files) {
  if (!entered.insert(fs::canonical(folder)).second) return;
  // In order, so that a folder with two names always goes by the same one.
  const std::set<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  for (const fs::directory_entry& entry : entries) {
    std::error_code leads_nowhere;
    if (entry.is_directory(leads_nowhere)) {
      add_files_under(entry.path(), entered, files);
    } else if (!entry.exists(leads_nowhere) && !entry.path().has_extension()) {
      throw Error(formatted("{}: this link leads nowhere, and may be meant for a folder of logs",
                            entry.path().string()));
    } else {
      files.insert(entry.path().generic_string());
    }
  }
}

std::set<std::string> files_under(const fs::path& folder) {
  std::set<fs::path> entered;
  std::set<std::string> files;
  add_files_under(folder, entered, files);
  return files;
}

// A link to a log is a log of its own, with its golden beside the link.
fs::path identity_of(const fs::path& file) {
  return fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
}

bool is_golden_of(const fs::path& file, Simulations simulations) {
  const std::optional<FileIdentity> identity = identify_file(file);
  if (!identity || identity->kind != FileKind::golden) return false;
  try {
    const std::string sim = read_golden(file).header.sim;
    return std::any_of(simulations.begin(), simulations.end(),
                       [&](const Simulation& each) { return each.name == sim; });
  } catch (const Error&) {
    return true;  // A damaged one may be ours.
  }
}

}  // namespace

std::vector<fs::path> find_logs(const std::vector<std::string>& paths) {
  std::vector<fs::path> logs;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    if (!fs::exists(path)) throw Error(formatted("{}: no such file or folder", path));
    std::set<std::string> found{path};
    if (fs::is_directory(path)) {
      found = files_under(path);
      std::erase_if(found, [](const std::string& file) { return !file.ends_with(log_suffix); });
    }
    if (found.empty()) throw Error(formatted("{}: no logs (*{}) in this folder", path, log_suffix));
    for (const std::string& log : found) {
      if (seen.insert(identity_of(log)).second) logs.emplace_back(log);
    }
  }
  return logs;
}

std::vector<fs::path> find_goldens_with_no_log(const std::vector<std::string>& paths,
                                               const std::vector<fs::path>& logs,
                                               Simulations simulations) {
  std::set<fs::path> seen;
  for (const fs::path& log : logs) seen.insert(identity_of(golden_path_of(log)));
  std::vector<fs::path> goldens;
  for (const std::string& path : paths) {
    if (!fs::is_directory(path)) continue;
    for (const std::string& file : files_under(path)) {
      if (!file.ends_with(".golden") || !seen.insert(identity_of(file)).second) continue;
      if (is_golden_of(file, simulations)) goldens.emplace_back(file);
    }
  }
  return goldens;
}

}  // namespace reprise
