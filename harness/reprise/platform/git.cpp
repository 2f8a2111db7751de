#include <reprise/platform/git.hpp>

#include <reprise/base/format.hpp>

#include <sstream>

namespace reprise {
namespace {

std::string without_last_newline(const std::string& text) {
  return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

}  // namespace

std::optional<std::string> ask_git(const std::filesystem::path& folder, CommandLine arguments) {
  arguments.insert(arguments.begin(), "git");
  Finished finished;
  try {
    finished = run_process({arguments, {}, folder});
  } catch (const Error& error) {
    throw GitError(error.what());
  }
  if (finished.status == 0) return without_last_newline(finished.output.whole());
  if (finished.status == 1 && finished.errors.empty()) return std::nullopt;
  throw GitError(
      formatted("{} failed: {}", shell_text(arguments), without_last_newline(finished.errors)));
}

std::string git(const std::filesystem::path& folder, const CommandLine& arguments) {
  std::optional<std::string> output = ask_git(folder, arguments);
  if (!output) throw GitError(formatted("git {} failed", shell_text(arguments)));
  return std::move(*output);
}

std::optional<std::string> file_as_checked_out(const std::filesystem::path& file,
                                               std::time_t time) {
  const std::string name = formatted("HEAD@{{{}}}:./{}", time, file.filename().string());
  try {
    const Finished finished =
        run_process({{"git", "cat-file", "blob", name}, {}, file.parent_path()});
    // Where its reflog does not go back so far, git warns and gives the oldest that it has.
    if (finished.status != 0 || !finished.errors.empty()) return std::nullopt;
    return finished.output.whole();
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<std::string> split_at(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(std::move(part));
  return parts;
}

}  // namespace reprise
