// A hash of a JSON value and not of its spelling: key order, white space and 1e3 for 1000 do not
// change it. Checksums of saves and digests of logs are made of it, so it can never change.
#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/base/hash.hpp>
#include <reprise/json/json.hpp>

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace reprise {

Hash digest(const Json& value);

/// Makes the digest of one value as it is written or read, from calls in the order of its text.
/// Keys and strings are given as their hash_bytes.
class JsonDigest {
 public:
  void open_object() { open(Kind::object, 0); }
  void key(Hash name) { innermost_.key = name; }
  void close_object() { close(tagged(Tag::object, innermost_.running)); }

  /// With no size, it keeps eight bytes for each element until the list closes.
  void open_list(std::optional<std::size_t> size) {
    size ? open(Kind::list, static_cast<std::uint64_t>(tagged(Tag::list, *size)))
         : open(Kind::list_of_unknown_size, waiting_.size());
  }
  void close_list();

  void string(Hash text) { add(tagged(Tag::text, static_cast<std::uint64_t>(text))); }
  /// Null, a bool or a number.
  REPRISE_ALWAYS_INLINE void scalar(const Json& value) {
    const double* real = value.if_double();
    const std::uint64_t* natural = value.if_unsigned();
    if (natural != nullptr && *natural <= UINT32_MAX) {
      return add(of_real(static_cast<double>(static_cast<std::uint32_t>(*natural))));
    }
    add(real != nullptr ? of_real(*real) : of_scalar(value));
  }

  /// Once the value is whole.
  Hash result() const { return Hash{innermost_.running}; }

 private:
  enum class Tag : std::uint64_t { null = 1, boolean, real, natural, negative, text, list, object };
  enum class Kind { whole_value, object, list, list_of_unknown_size };

  struct Level {
    Kind kind;
    std::uint64_t running = 0;  ///< For a list of unknown size, where it starts in `waiting_`.
    Hash key{};
  };

  static constexpr Hash tagged(Tag tag, std::uint64_t bits) {
    return Hash{bits + mix_bits(static_cast<std::uint64_t>(tag))};
  }
  static Hash of_real(double real) { return tagged(Tag::real, std::bit_cast<std::uint64_t>(real)); }
  static Hash of_scalar(const Json& value);

  REPRISE_ALWAYS_INLINE void open(Kind kind, std::uint64_t running) {
    // A member at a time: a wider load of what was just stored stalls the processor.
    Level& outer = outer_.emplace_back();
    outer.kind = std::exchange(innermost_.kind, kind);
    outer.running = std::exchange(innermost_.running, running);
    outer.key = innermost_.key;
  }

  void close(Hash whole) {
    innermost_.kind = outer_.back().kind;
    innermost_.running = outer_.back().running;
    innermost_.key = outer_.back().key;
    outer_.pop_back();
    add(whole);
  }

  REPRISE_ALWAYS_INLINE void add(Hash value) {
    std::uint64_t& running = innermost_.running;
    if (innermost_.kind == Kind::object) {
      running += share_of_sum(innermost_.key, value);
    } else if (innermost_.kind == Kind::list_of_unknown_size) {
      waiting_.push_back(value);
    } else {
      running = static_cast<std::uint64_t>(
          innermost_.kind == Kind::list ? chain(Hash{running}, value) : value);
    }
  }

  Level innermost_{Kind::whole_value};
  std::vector<Level> outer_;
  std::vector<Hash> waiting_;
};

}  // namespace reprise
