// A private clone of the user's repository, in which any commit can be built and replayed. Their
// checkout, index and refs are never touched.
#pragma once

#include <reprise/platform/file_lock.hpp>
#include <reprise/platform/git.hpp>
#include <reprise/run/side.hpp>

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace reprise {

/// How to build one commit.
struct BuildRecipe {
  std::string command;  ///< For the shell, in `subfolder`.
  std::string program;  ///< A path from there; or a bare name, to be looked for.
  std::string subfolder;
};

/// The user's own repository.
struct Repository {
  std::filesystem::path checkout;
  std::filesystem::path git_folder;
};

/// Gives a side for any commit. Builds are cached, so each commit is built once.
class History {
 public:
  /// `cache` holds the clone and the builds, and is kept. Throws Error if it holds a tree that we
  /// did not make, or if another search is using it.
  History(Repository users, const std::filesystem::path& cache, BuildRecipe recipe);

  std::filesystem::path tree() const { return cache_ / "tree"; }

  /// The commit's program, built now or kept from before, as it replays the log from the user's
  /// folder. Throws Error if it does not build.
  Side side_of(const std::string& commit, const std::filesystem::path& log);

  /// "1a2b3c4 Its subject".
  std::string describe(const std::string& commit) const;

 private:
  void claim_cache();
  void switch_to(const std::string& commit);
  void build(const std::string& commit, const std::filesystem::path& kept);
  std::optional<std::filesystem::path> built_program() const;

  Repository users_;
  std::filesystem::path cache_;
  BuildRecipe recipe_;
  std::optional<FileLock> lock_;
  std::mutex tree_in_use_;
  std::string checked_out_;
};

}  // namespace reprise
