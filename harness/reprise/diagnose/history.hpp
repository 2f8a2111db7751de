// A private clone of the user's repository, in which any commit can be built. Their checkout, index
// and refs are never touched.
#pragma once

#include <reprise/platform/process.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// Runs git in `folder`, and gives its output without the last newline. Throws Error.
std::string git(const std::filesystem::path& folder, CommandLine arguments);

struct BuildRecipe {
  std::string command;  ///< For the shell, in `subfolder`.
  std::string program;  ///< A path from there; or a bare name, to be looked for.
  std::string subfolder;
};

class History {
 public:
  /// `cache` holds the clone and the builds, and is kept.
  History(const std::filesystem::path& cache, BuildRecipe recipe);

  /// Makes the clone if need be. It borrows the repository's objects, so it sees every commit.
  void prepare(const std::filesystem::path& git_folder) const;

  std::filesystem::path tree() const { return cache_ / "tree"; }

  /// The commit's program, built now or kept from before; nothing if it does not build.
  std::optional<Process> build(const std::string& commit) const;
  std::filesystem::path build_log(const std::string& commit) const;

  /// "1a2b3c4 Its subject".
  std::string describe(const std::string& commit) const;

 private:
  std::filesystem::path folder_for(const std::string& commit) const;
  std::optional<std::filesystem::path> find_program() const;

  std::filesystem::path cache_;
  BuildRecipe recipe_;
};

}  // namespace reprise
