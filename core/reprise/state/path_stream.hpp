// Internal: the bytes of one field path, on their way into XXH3.
#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/state/type.hpp>
#include <reprise/state/xxh3.hpp>

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

namespace reprise::detail {

/// Small enough that a block of structs, and its widened column, stay in the first-level cache.
inline constexpr std::size_t block_size = 512;

/// Gathers small additions, since each call of XXH3's streaming form has a high fixed cost. Most
/// fields fit the buffer whole, and never start a stream.
class PathStream {
 public:
  bool is_used() const { return size() > 0; }
  std::uint64_t size() const { return streamed_ + held_; }

  void restart() {
    streamed_ = 0;
    held_ = 0;
  }

  std::uint64_t finish() {
    if (streamed_ == 0) return xxh3_.whole(buffer_.data(), held_);
    flush();
    return XXH3_64bits_digest(&stream_);
  }

  void add_word(std::uint64_t word) {
    boost::endian::native_to_little_inplace(word);
    std::memcpy(room_for(sizeof word), &word, sizeof word);
  }

  void add_bytes(const void* data, std::size_t size) {
    if (size > most_held / 4) {
      flush();
      stream(data, size);
    } else if (size > 0) {
      std::memcpy(room_for(size), data, size);
    }
  }

  /// Adds each Stored as a little-endian Word.
  template <class Stored, class Word>
  void add_column(Column column) {
    constexpr std::size_t fewest_for_vectors = 32;
    if (column.stride != sizeof(Stored) || column.count < fewest_for_vectors) {
      widen<Stored, Word>(column);
    } else if (sizeof(Stored) == sizeof(Word) && std::endian::native == std::endian::little) {
      add_bytes(column.first, column.count * sizeof(Word));
    } else {
      run_vectorized([&]() REPRISE_INLINE_LAMBDA {
        widen<Stored, Word>({column.first, sizeof(Stored), column.count});
      });
    }
  }

 private:
  static constexpr std::size_t most_held = 2 * block_size * sizeof(std::uint64_t);

  template <class Stored, class Word>
  REPRISE_ALWAYS_INLINE void widen(Column column) {
    for (std::size_t start = 0; start < column.count; start += block_size) {
      const std::size_t count = std::min(block_size, column.count - start);
      std::byte* REPRISE_RESTRICT out = room_for(count * sizeof(Word));
      for (std::size_t i = 0; i < count; ++i) {
        Stored stored;
        std::memcpy(&stored, column[start + i], sizeof stored);
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t is a number here.
        const Word word = boost::endian::native_to_little(static_cast<Word>(stored));
        std::memcpy(out + i * sizeof word, &word, sizeof word);
      }
    }
  }

  REPRISE_ALWAYS_INLINE std::byte* room_for(std::size_t size) {
    if (held_ + size > buffer_.size()) [[unlikely]]
      make_room(size);
    held_ += size;
    return buffer_.data() + (held_ - size);
  }

  REPRISE_NOINLINE void make_room(std::size_t size) {
    if (held_ + size > most_held) flush();
    if (held_ + size > buffer_.size()) buffer_.resize(std::min(most_held, 2 * (held_ + size)));
  }

  void flush() { stream(buffer_.data(), std::exchange(held_, 0)); }

  void stream(const void* data, std::size_t size) {
    if (size == 0) return;
    if (streamed_ == 0) XXH3_64bits_reset(&stream_);
    streamed_ += size;
    xxh3_.update(&stream_, data, size);
  }

  XXH3_state_t stream_;
  std::vector<std::byte> buffer_;
  std::size_t held_ = 0;
  std::uint64_t streamed_ = 0;
  Xxh3 xxh3_ = fastest_xxh3();
};

}  // namespace reprise::detail
