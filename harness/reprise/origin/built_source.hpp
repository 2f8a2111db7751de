// A source file as it was when a program was built from it.
#pragma once

#include <reprise/origin/debug_info.hpp>

#include <string_view>

namespace reprise {

struct SourceText {
  SourceText() = default;
  explicit SourceText(std::string_view text);

  std::vector<std::string> lines;
  std::vector<std::string> code;  ///< Each line, without its comments and spaces.
  /// The file has changed since, and this is it in the commit that was checked out at the time.
  bool is_from_git = false;
};

/// Whether the file is there, and no newer than the program.
bool is_as_built(const std::filesystem::path& file, const std::filesystem::path& program);

/// Empty if neither the disk nor git has it. `built` has the lines that the program has code for,
/// where they are known, and git's text must fit them.
SourceText source_as_built(const std::filesystem::path& file, const std::filesystem::path& program,
                           const LinesWithCode* built);

}  // namespace reprise
