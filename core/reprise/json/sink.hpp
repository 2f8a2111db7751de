// JSON as a series of calls, so that a value of any size can be written with no tree in between.
#pragma once

#include <reprise/base/hash.hpp>
#include <reprise/json/json.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>

namespace reprise {

/// A key that comes again and again, such as a struct member's name, spelt and hashed just once.
struct JsonKey {
  /// `text` must outlive the key, and need no escapes.
  explicit JsonKey(std::string_view text);

  /// Whether the text starts with `spelling`. It must have as many bytes as that array.
  bool is_spelt_at(const char* text) const {
    const auto word_at = [](const char* at) {
      std::uint64_t word = 0;
      std::memcpy(&word, at, sizeof word);
      return word;
    };
    for (std::size_t at = 0; at < spelling_size; at += 8) {
      if ((word_at(text + at) & word_at(&mask[at])) != word_at(&spelling[at])) return false;
    }
    return spelling_size > 0;
  }

  std::string_view name;
  Hash hash;
  std::array<char, 32> spelling{};  ///< `"name":`
  std::array<char, 32> mask{};      ///< All bits are set under the spelling.
  std::size_t spelling_size = 0;    ///< Zero if the name is too long for that.
};

class JsonWriter;

/// Takes one JSON value in the order of its text: inside an object, a key and then a value.
class JsonSink {
 public:
  virtual void open_object() = 0;
  virtual void key(std::string_view name) = 0;
  virtual void known_key(const JsonKey& known) { key(known.name); }
  virtual void close_object() = 0;
  /// `size` is the count of elements, where the caller knows it.
  virtual void open_list(std::optional<std::size_t> size) = 0;
  virtual void close_list() = 0;
  /// Null, a bool or a number.
  virtual void scalar(const Json& value) = 0;
  /// A finite float, as the number that shortest_double gives for it.
  virtual void single(float value);
  virtual void string(std::string_view text) = 0;

  /// Itself, if it is one, for a caller that would rather make no virtual call for each value.
  virtual JsonWriter* as_writer() { return nullptr; }

 protected:
  ~JsonSink() = default;
};

/// Gives a tree to a sink.
void send_json(const Json& value, JsonSink& sink);

}  // namespace reprise
