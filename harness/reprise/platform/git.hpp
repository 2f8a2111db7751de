// Runs git. Commands that change files are for our own clones alone.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/platform/process.hpp>

#include <ctime>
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

/// The file as it is in the commit that was checked out at that time. Nothing if git cannot say.
std::optional<std::string> file_as_checked_out(const std::filesystem::path& file, std::time_t time);

/// The parts of git's output between the separators.
std::vector<std::string> split_at(char separator, const std::string& text);

}  // namespace reprise
