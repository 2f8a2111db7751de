// The one place that decides whether a path that a user named may be written.
#pragma once

#include <reprise/base/content.hpp>
#include <reprise/base/file_kind.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace reprise {

/// What an output may take the place of. An empty file, a pipe or a device holds nothing to lose.
enum class Replaces {
  nothing,
  earlier_output,  ///< A file of the same kind, unless a later Reprise wrote it.
  anything,        ///< The user has asked for it, with --force.
};

/// A file that a command will write. Make it before the work starts: a wrong path then costs no
/// time, and a game that changes folder does not move it.
class OutputFile {
 public:
  /// Throws Error if something is there that it may not replace.
  OutputFile(const std::filesystem::path& path, FileKind kind,
             Replaces replaces = Replaces::earlier_output);

  /// Absolute.
  const std::filesystem::path& path() const { return path_; }
  /// As the user gave it.
  const std::string& name() const { return name_; }
  /// Whether a write would replace something.
  bool is_taken() const;

  /// Looks at the path again, then writes atomically. Throws Error.
  void write(Content content) const;

 private:
  void expect_replaceable() const;

  std::string name_;
  std::filesystem::path path_;
  FileKind kind_;
  Replaces replaces_;
};

}  // namespace reprise
