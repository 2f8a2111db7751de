#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace reprise {

/// The positions from `begin` up to `end`, which count all that was ever written.
struct Extent {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// A fixed number of bytes, of which the newest overwrite the oldest.
class Tape {
 public:
  // The bytes are left unset, so that they take no memory until they are used.
  explicit Tape(std::size_t size) : size_(size), bytes_(new char[size]) {}

  std::uint64_t position() const { return lap_start_ + at_; }

  void write(const void* data, std::size_t size) {
    const std::size_t at = at_;
    if (size > size_ - at) [[unlikely]] {
      return write_round(static_cast<const char*>(data), size);
    }
    at_ = at + size;
    std::memcpy(bytes_.get() + at, data, size);
  }

  template <class Plain>
  void put(Plain value) {
    write(&value, sizeof value);  // NOLINT(bugprone-sizeof-expression): it may be a pointer.
  }

  void put_text(std::string_view text) {
    put(static_cast<std::uint32_t>(text.size()));
    if (!text.empty()) write(text.data(), text.size());
  }

  /// Empty if any of it has been overwritten.
  std::optional<std::string> read(Extent extent) const;

 private:
  void write_round(const char* data, std::size_t size);

  std::size_t size_;
  std::unique_ptr<char[]> bytes_;
  std::size_t at_ = 0;
  std::uint64_t lap_start_ = 0;
};

/// Reads back what this process put on a Tape, in the same order.
class TapeReader {
 public:
  explicit TapeReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  std::string_view take(std::size_t size) {
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  template <class Plain>
  Plain get() {
    Plain value;
    constexpr std::size_t size = sizeof value;  // NOLINT(bugprone-sizeof-expression)
    std::memcpy(static_cast<void*>(&value), take(size).data(), size);
    return value;
  }

  std::string_view get_text() { return take(get<std::uint32_t>()); }

 private:
  std::string_view rest_;
};

}  // namespace reprise
