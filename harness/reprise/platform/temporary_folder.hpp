#pragma once

#include <filesystem>
#include <string_view>

namespace reprise {

/// Makes a new folder, private to this user, in the system's place for temporary files.
std::filesystem::path make_private_folder();

/// Such a folder, removed with all that it holds at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder() : path_(make_private_folder()) {}
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace reprise
