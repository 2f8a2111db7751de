// A lock between processes, for a folder that two commands must not use at once.
#pragma once

#include <filesystem>

namespace reprise {

/// Keeps other processes from taking the same lock, until the end of the scope or of this process.
class FileLock {
 public:
  /// Makes the file if need be. Throws Error if another process holds it.
  explicit FileLock(const std::filesystem::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace reprise
