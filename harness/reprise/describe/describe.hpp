// Writes the code that shows a game's state, from its debug information, and later says whether
// that code is stale. docs/describe.md is the manual.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

struct DescribeOptions {
  std::vector<std::string> files;  ///< Programs, libraries or objects, built with -g.
  std::vector<std::string> types;
  std::vector<std::string> globals;  ///< Patterns, for a name or for the source file's.
};

struct DescriptionText {
  std::string text;
  std::vector<std::string> gaps;  ///< What it does not cover, and why.
};

/// Its includes are relative to `folder`. Throws Error.
DescriptionText describe(const DescribeOptions& options, const std::filesystem::path& folder);

/// What the game has and the file does not mention, each with the lines to add. Throws Error.
std::vector<std::string> stale_parts(const std::vector<std::string>& files,
                                     const std::filesystem::path& description);

}  // namespace reprise
