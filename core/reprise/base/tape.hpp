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

template <class Plain>
inline constexpr std::size_t size_on_tape = sizeof(Plain);  // NOLINT(bugprone-sizeof-expression)

/// A fixed number of bytes, of which the newest overwrite the oldest.
class Tape {
 public:
  // The bytes are left unset, so that they take no memory until they are used.
  explicit Tape(std::size_t size) : size_(size), bytes_(new char[size]) {}

  std::size_t size() const { return size_; }
  std::uint64_t position() const { return lap_start_ + at_; }

  void write(const void* data, std::size_t size) {
    const std::size_t at = at_;
    if (size > size_ - at) [[unlikely]] {
      return write_round(static_cast<const char*>(data), size);
    }
    at_ = at + size;
    std::memcpy(bytes_.get() + at, data, size);
  }

  template <class... Plain>
  void put(Plain... values) {
    constexpr std::size_t size = (size_on_tape<Plain> + ...);
    if (size > size_ - at_) [[unlikely]] {
      (write_round(reinterpret_cast<const char*>(&values), size_on_tape<Plain>), ...);
      return;
    }
    char* to = bytes_.get() + std::exchange(at_, at_ + size);
    ((std::memcpy(to, static_cast<const void*>(&values), size_on_tape<Plain>),
      to += size_on_tape<Plain>),
     ...);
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
    std::memcpy(static_cast<void*>(&value), take(size_on_tape<Plain>).data(), size_on_tape<Plain>);
    return value;
  }

  std::string_view get_text() { return take(get<std::uint32_t>()); }

 private:
  std::string_view rest_;
};

}  // namespace reprise
