// Internal: the values of one field path, on their way into XXH3.
#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/base/hash.hpp>
#include <reprise/base/xxh3.hpp>
#include <reprise/state/type.hpp>

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

namespace reprise::detail {

/// Small enough that a block of structs, and its widened column, stay in the first-level cache.
inline constexpr std::size_t block_size = 512;

/// Gathers small additions, since each call of XXH3's streaming form has a high fixed cost. Most
/// fields fit the buffer whole, and never start a stream.
class HashStream {
 public:
  HashStream() = default;
  HashStream(const HashStream&) = delete;
  HashStream& operator=(const HashStream&) = delete;

  std::uint64_t size() const { return streamed_ + held(); }

  void restart() {
    streamed_ = 0;
    at_ = buffer_.data();
  }

  Hash finish() {
    if (streamed_ == 0) return Hash{fastest_xxh3().whole(buffer_.data(), held())};
    flush();
    return Hash{XXH3_64bits_digest(stream_.get())};
  }

  /// Adds the word's low `size` bytes, the lowest first.
  REPRISE_ALWAYS_INLINE void add_word(std::uint64_t word, std::size_t size = 8) {
    boost::endian::native_to_little_inplace(word);
    std::memcpy(room_for(sizeof word, size), &word, sizeof word);
  }

  void add_bytes(const void* data, std::size_t size) {
    if (size > most_gathered) {
      flush();
      stream(data, size);
    } else if (size > 0) {
      std::memcpy(room_for(size, size), data, size);
    }
  }

  /// Adds each Stored as a little-endian Word.
  template <class Stored, class Word>
  void add_column(const Column& column) {
    const std::size_t bytes = column.count * sizeof(Word);
    if (bytes <= most_gathered) {
      widen<Stored, Word>(column[0], column.stride, column.count, room_for(bytes, bytes));
    } else if (column.stride == sizeof(Word) && sizeof(Stored) == sizeof(Word) &&
               std::endian::native == std::endian::little) {
      add_bytes(column.first, bytes);
    } else {
      stream_column<Stored, Word>(column);
    }
  }

 private:
  /// A longer addition goes straight into the stream.
  static constexpr std::size_t most_gathered = 2048;
  static constexpr std::size_t most_held = 4 * most_gathered;

  template <class Stored, class Word>
  REPRISE_NOINLINE void stream_column(const Column& column) {
    flush();
    alignas(64) std::array<std::byte, block_size * sizeof(std::uint64_t)> block;
    for (std::size_t start = 0; start < column.count; start += block.size() / sizeof(Word)) {
      const std::size_t count = std::min(block.size() / sizeof(Word), column.count - start);
      if (column.stride == sizeof(Stored)) {
        run_vectorized([&]() REPRISE_INLINE_LAMBDA {
          widen<Stored, Word>(column[start], sizeof(Stored), count, block.data());
        });
      } else {
        widen<Stored, Word>(column[start], column.stride, count, block.data());
      }
      stream(block.data(), count * sizeof(Word));
    }
  }

  template <class Stored, class Word>
  REPRISE_ALWAYS_INLINE static void widen(const void* first, std::size_t stride, std::size_t count,
                                          std::byte* REPRISE_RESTRICT out) {
    const auto* REPRISE_RESTRICT in = static_cast<const std::byte*>(first);
    REPRISE_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      Stored stored;
      std::memcpy(&stored, in + i * stride, sizeof stored);
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t is a number here.
      const Word word = boost::endian::native_to_little(static_cast<Word>(stored));
      std::memcpy(out + i * sizeof word, &word, sizeof word);
    }
  }

  std::size_t held() const { return static_cast<std::size_t>(at_ - buffer_.data()); }

  /// Room to write `size` bytes, of which the first `kept` are added.
  REPRISE_ALWAYS_INLINE std::byte* room_for(std::size_t size, std::size_t kept) {
    if (size > static_cast<std::size_t>(end_ - at_)) [[unlikely]]
      make_room(size);
    return std::exchange(at_, at_ + kept);
  }

  REPRISE_NOINLINE void make_room(std::size_t size) {
    if (held() + size > most_held) flush();
    const std::size_t used = held();
    if (used + size > buffer_.size()) buffer_.resize(std::min(most_held, 2 * (used + size)));
    at_ = buffer_.data() + used;
    end_ = buffer_.data() + buffer_.size();
  }

  void flush() {
    stream(buffer_.data(), held());
    at_ = buffer_.data();
  }

  void stream(const void* data, std::size_t size) {
    if (size == 0) return;
    if (!stream_) stream_ = std::make_unique<XXH3_state_t>();
    if (streamed_ == 0) XXH3_64bits_reset(stream_.get());
    streamed_ += size;
    fastest_xxh3().update(stream_.get(), data, size);
  }

  std::byte* at_ = nullptr;
  std::byte* end_ = nullptr;
  std::vector<std::byte> buffer_;
  std::uint64_t streamed_ = 0;
  std::unique_ptr<XXH3_state_t> stream_;
};

}  // namespace reprise::detail
