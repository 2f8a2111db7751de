#include <reprise/builds/clone.hpp>

#include <reprise/platform/git.hpp>

#include <map>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// The commit of each, by its path.
std::map<std::string, std::string> submodules_of(const fs::path& clone, const std::string& commit) {
  constexpr std::string_view start = "160000 commit ";
  std::map<std::string, std::string> submodules;
  for (const std::string& entry : split_at('\0', git(clone, {"ls-tree", "-r", "-z", commit}))) {
    if (!entry.starts_with(start)) continue;
    const std::size_t tab = entry.find('\t');
    submodules[entry.substr(tab + 1)] = entry.substr(start.size(), tab - start.size());
  }
  return submodules;
}

bool has_commit(const fs::path& checkout, const std::string& commit) {
  return fs::exists(checkout / ".git") &&
         run_process({{"git", "cat-file", "-e", commit + "^{commit}"}, {}, checkout}).status == 0;
}

void empty_folder(const fs::path& folder) {
  if (!fs::is_directory(fs::symlink_status(folder))) return;
  fs::remove_all(folder);
  fs::create_directory(folder);
}

}  // namespace

void check_out(const fs::path& clone, const std::string& commit, const fs::path& users_checkout) {
  const std::map<std::string, std::string> submodules = submodules_of(clone, commit);
  // Git leaves a submodule's files where they are, even once the submodule has gone.
  if (const auto head = ask_git(clone, {"rev-parse", "--quiet", "--verify", "HEAD"})) {
    for (const auto& [path, old_commit] : submodules_of(clone, *head)) {
      if (!submodules.contains(path)) empty_folder(clone / path);
    }
  }
  git(clone, {"checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", commit});
  for (const auto& [path, own_commit] : submodules) {
    if (!has_commit(clone / path, own_commit)) {
      empty_folder(clone / path);
      if (!has_commit(users_checkout / path, own_commit)) continue;
      clone_shared(users_checkout / path, clone / path);
    }
    check_out(clone / path, own_commit, users_checkout / path);
  }
}

void clone_shared(const fs::path& repository, const fs::path& clone) {
  git(clone.parent_path(),
      {"clone", "--quiet", "--shared", "--no-checkout", repository.string(), clone.string()});
}

}  // namespace reprise
