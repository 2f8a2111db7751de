// Runs git for `bisect`. Commands that change files run only in our own clone.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/platform/process.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

/// Git itself failed. That says nothing about a commit, so it ends a search.
class GitError : public Error {
 public:
  using Error::Error;
};

/// Runs git in `folder`, and gives its output without the last newline. Throws GitError.
std::string git(const std::filesystem::path& folder, const CommandLine& arguments);

/// The same, but gives nothing where git answers "no" by exiting with 1.
std::optional<std::string> ask_git(const std::filesystem::path& folder, CommandLine arguments);

/// The parts of git's output between the separators.
std::vector<std::string> split_at(char separator, const std::string& text);

/// Checks a commit out in a clone of ours, and each of its submodules at the commit that it
/// records, from the user's own checkout. One that is not to be had there is left empty, for the
/// build to fetch.
void check_out(const std::filesystem::path& clone, const std::string& commit,
               const std::filesystem::path& users_checkout);

/// Makes a clone with no files, which borrows the repository's objects and so sees every commit.
void clone_shared(const std::filesystem::path& repository, const std::filesystem::path& clone);

}  // namespace reprise
