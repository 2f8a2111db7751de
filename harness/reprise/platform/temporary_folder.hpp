// Scratch space for files that no report names. For those that one does, see make_kept_folder.
#pragma once

#include <reprise/base/content.hpp>

#include <filesystem>
#include <string_view>

namespace reprise {

/// A new folder under scratch_root(), removed with all that it holds at the end of the scope.
class TemporaryFolder {
 public:
  /// Throws Error.
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Gives the file's path. Throws Error.
  std::filesystem::path write(std::string_view name, Content content) const;

  /// Throws the Error that names the cause if the folder can take no more.
  void expect_room() const;

 private:
  std::filesystem::path path_;
};

}  // namespace reprise
