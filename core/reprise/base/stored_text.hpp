#pragma once

#include <reprise/base/content.hpp>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Text up to this size is kept in memory, and anything larger in a file.
inline constexpr std::size_t most_bytes_in_memory = std::size_t{2} << 20;

/// Text that does not change, in memory or in an open file. Copies and parts share it, and may be
/// read from any thread. A read that fails throws DiskError.
class StoredText {
 public:
  StoredText() = default;
  StoredText(std::string text);
  /// The file's first `size` bytes. `name` is for messages.
  StoredText(OpenFile file, std::uint64_t size, std::string name);
  /// Makes no copy, so `text` must outlive this and all its parts.
  static StoredText borrowing(std::string_view text);

  std::uint64_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// At most `size` bytes from `offset` on, or fewer where the text ends.
  StoredText part(std::uint64_t offset, std::uint64_t size = UINT64_MAX) const;
  /// Fills `into` from `offset` on, as far as the text goes, and gives the count.
  std::size_t read(std::uint64_t offset, std::span<char> into) const;
  std::string whole() const;
  /// The offset of the first, or the last, place that has these bytes.
  std::optional<std::uint64_t> find(std::string_view bytes) const;
  std::optional<std::uint64_t> rfind(std::string_view bytes) const;
  /// Gives all of it in parts, which lets it stand as a Content.
  void operator()(ByteSink sink) const;

 private:
  struct File;

  std::shared_ptr<const std::string> owned_;
  const char* memory_ = "";
  std::shared_ptr<File> file_;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace reprise
