// Reading and writing files. For programs and tools: simulation code touches no file.
#pragma once

#include <reprise/base/content.hpp>
#include <reprise/base/function_ref.hpp>
#include <reprise/base/stored_text.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace reprise {

/// How much of a file is looked at to tell what it is.
inline constexpr std::size_t file_start_bytes = std::size_t{1} << 16;

/// Throws Error if the file cannot be read or is larger than `limit_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit_bytes);

/// Shows the file's start to `limit_for`, which gives the limit, or throws to refuse the file
/// before the rest is read. A large file is kept open and not read into memory.
StoredText open_text(const std::filesystem::path& path,
                     FunctionRef<std::uint64_t(std::string_view start)> limit_for);

/// The first file_start_bytes of a file of any size. Throws Error.
std::string read_file_start(const std::filesystem::path& path);

/// Whether writing to the path adds to a stream, such as a pipe or /dev/stdout, and replaces
/// nothing.
bool is_stream(const std::filesystem::path& path);

/// Whether the path leads to a regular file that is not empty.
bool holds_anything(const std::filesystem::path& path);

/// Replaces the file atomically and syncs it: a crash leaves the old file or the new one, whole.
[[nodiscard]] std::error_code try_write_file(const std::filesystem::path& path, Content content);

/// The same, but throws Error on failure.
void write_file(const std::filesystem::path& path, Content content);

/// Writes a file that we may lose in a crash, with no wait for the disk. Throws Error.
void write_scratch_file(const std::filesystem::path& path, Content content);

/// Writes a new file, and never over another. False if the name is taken by anything but this very
/// content. Throws Error.
[[nodiscard]] bool create_or_match(const std::filesystem::path& path, Content content);

/// The same, at the first of STEM, STEM-2, STEM-3... with `suffix` that will do. Gives that path.
std::filesystem::path create_numbered(const std::filesystem::path& stem, std::string_view suffix,
                                      Content content);

/// A file that is only added to. Each addition is one write to the system, so a crash loses no
/// earlier one, and another process's cannot fall inside it. Every member throws Error.
class GrowingFile {
 public:
  /// Makes the file if need be.
  explicit GrowingFile(const std::filesystem::path& path);
  /// Empty if the name is taken.
  static std::optional<GrowingFile> create(const std::filesystem::path& path);

  void append(std::string_view bytes);

 private:
  GrowingFile(const std::filesystem::path& path, OpenFile file);

  std::filesystem::path path_;
  OpenFile file_;
};

}  // namespace reprise
