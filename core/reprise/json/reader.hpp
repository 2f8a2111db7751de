// Reads JSON text of any size a token at a time, in fixed memory. The caller asks for each token,
// so it can load a state as it goes, or walk two texts together. Boost.JSON's parser calls its user
// instead, and cannot do the second.
#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/base/error.hpp>
#include <reprise/base/stored_text.hpp>
#include <reprise/json/digest.hpp>
#include <reprise/json/sink.hpp>

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

namespace reprise {

class JsonSyntaxError : public FileError {
 public:
  JsonSyntaxError(std::string_view file, std::uint32_t line, std::string_view cause);
  std::uint32_t line() const { return line_; }

 private:
  std::uint32_t line_;
};

enum class JsonSyntax {
  strict,
  hand_written,   ///< Allows comments and trailing commas.
  one_each_line,  ///< Strict, and many values, none of which has a line break inside it.
};

/// JSON that has not been read yet, and where it stands in its file.
struct JsonText {
  StoredText text;
  std::string file;
  std::uint32_t first_line = 1;
  std::uint32_t depth = 0;  ///< The lists and objects round it, which count against the limit.

  bool empty() const { return text.empty(); }
};

enum class JsonKind { null, boolean, number, string, list, object };

/// Call `peek`, and then the member for that kind of value. Each member throws JsonSyntaxError,
/// with the file, the line and the cause.
class JsonReader {
 public:
  /// Skips a byte-order mark. If a digest is given, it is told of all that is read or skipped.
  explicit JsonReader(JsonText source, JsonSyntax syntax = JsonSyntax::strict,
                      JsonDigest* digest = nullptr);
  JsonReader(const JsonReader&) = delete;
  JsonReader& operator=(const JsonReader&) = delete;

  /// What the next value is.
  REPRISE_ALWAYS_INLINE JsonKind peek() {
    const char first = next_letter();
    if (first == '-' || (first >= '0' && first <= '9')) return JsonKind::number;
    return first == '{' ? JsonKind::object : peek_further(first);
  }

  Json number();
  /// If this reader and another are before numbers that are spelt alike, both pass over them, which
  /// is quicker than reading them. Not for readers with a digest.
  bool skip_number_with(JsonReader& other);
  /// Null or a bool.
  Json word();
  /// Valid until the next call of any member.
  std::string_view string();
  /// For a string that may be very long.
  void string(ByteSink parts);

  /// Steps inside a list or an object.
  void open();
  /// False at the end of the list, which it then leaves.
  bool next_element();
  /// False at the end of the object, which it then leaves. Otherwise `key` is the member's.
  bool next_key();
  const std::string& key() const { return key_; }

  /// A short cut: takes the next key if it is this one, spelt with no space. Otherwise does
  /// nothing.
  REPRISE_ALWAYS_INLINE bool take_key(const JsonKey& known) {
    const char* start = at_ + (is_first_ ? 0 : 1);
    if (!(is_first_ || *at_ == ',') || !known.is_spelt_at(start)) return false;
    at_ = start + known.spelling_size;
    is_first_ = false;
    if (digest_ != nullptr) digest_->key(known.hash);
    return true;
  }

  /// Passes over the next value, and gives its text. A digest, if given, is told of just that
  /// value.
  JsonText take_text(JsonDigest* digest = nullptr);
  void skip();

  /// Between whole values: whether only white space is left.
  bool at_end() { return next_letter() == '\0' && at_ == end_; }
  /// Throws unless the text ends here or, if it has a value on each line, the line does.
  void expect_end();

  /// These two are of the next value, once `peek` has been called.
  std::uint64_t offset() const { return window_offset_ + (at_ - window_.get()); }
  std::uint32_t line() const { return line_; }
  /// The text from the next value on.
  JsonText rest();

  const JsonText& source() const { return source_; }
  JsonSyntax syntax() const { return syntax_; }
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  /// A token up to this long lies whole in the window, once next_letter has found its start.
  static constexpr std::size_t lookahead = 64;

  /// The next letter that is no space or comment, or zero at the end.
  REPRISE_ALWAYS_INLINE char next_letter() {
    if (at_ < refill_at_ && *at_ > ' ' && *at_ != '/') [[likely]]
      return *at_;
    return skip_space();
  }

  char skip_space();
  void pass_line_break();
  void skip_comment();
  void refill();
  bool has_more_text() const { return window_offset_ + (end_ - window_.get()) < size_; }
  JsonKind peek_further(char first);
  bool next_in(char closer);
  Json read_plain_number();
  Json read_any_number();
  const char* start_of_fraction();
  std::string_view spelling_of_number();
  std::string_view read_string();
  void read_string(ByteSink parts);
  void read_escape(ByteSink parts);
  char32_t read_code_unit();
  std::string this_line() const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  [[noreturn]] void fail_unfinished() const;

  JsonText source_;
  JsonSyntax syntax_;
  JsonDigest* digest_;
  std::uint64_t size_;
  // A part of the text, and then zeros, which stop every scan with no test of its own.
  std::size_t window_size_;
  std::unique_ptr<char[]> window_;
  std::uint64_t window_offset_ = 0;
  const char* at_;
  const char* end_;
  const char* refill_at_;
  std::uint32_t line_;
  std::uint64_t line_offset_ = 0;
  std::uint32_t depth_;
  bool is_first_ = false;  // A list or an object has just been opened.
  std::string key_;
  std::string unescaped_;
};

}  // namespace reprise
