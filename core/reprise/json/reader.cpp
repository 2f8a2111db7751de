#include <reprise/json/reader.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/decimal.hpp>
#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>

#include <boost/nowide/utf/utf.hpp>

#include <algorithm>
#include <charconv>

namespace reprise {
namespace {

using Utf8 = boost::nowide::utf::utf_traits<char>;

constexpr std::size_t usual_window_size = std::size_t{1} << 16;

constexpr std::string_view bare_return_cause =
    "lines end in a carriage return alone; save the file with LF or CRLF";
constexpr std::string_view cut_file_cause =
    "the JSON stops before its end: a bracket or quote is missing, or the file was cut";
constexpr std::string_view open_line_cause =
    "each JSON object must be whole on one line: a bracket is missing here, or the file was "
    "pretty-printed, which `jq -c` undoes";
constexpr std::string_view not_utf8_cause = "this is not UTF-8 text; save the file as UTF-8";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

REPRISE_ALWAYS_INLINE const char* past_digits(const char* at) {
  std::uint64_t ignored = 0;
  return detail::append_digits(at, ignored);
}

// The end of a number's fraction and exponent, if it has them.
const char* past_fraction(const char* at) {
  if (*at == '.') at = past_digits(at + 1);
  if (*at != 'e' && *at != 'E') return at;
  const char* exponent = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
  return is_digit(*exponent) ? past_digits(exponent) : at;
}

// Those that stand for themselves in a string, and are a whole character.
const char* past_plain_letters(const char* at) {
  static constexpr auto is_plain = [] {
    std::array<bool, 256> table{};
    for (int code = ' '; code < 0x80; ++code) table[code] = code != '"' && code != '\\';
    return table;
  }();
  while (is_plain[static_cast<unsigned char>(*at)]) ++at;
  return at;
}

bool has_bare_return(std::string_view line) {
  return line.find_first_not_of(" \t\r", line.find('\r')) != std::string_view::npos;
}

}  // namespace

JsonSyntaxError::JsonSyntaxError(std::string_view file, std::uint32_t line, std::string_view cause)
    : FileError(formatted("{}:{}: {}", file, line, cause)), line_(line) {}

JsonReader::JsonReader(JsonText source, JsonSyntax syntax, JsonDigest* digest)
    : source_(std::move(source)),
      syntax_(syntax),
      digest_(digest),
      size_(source_.text.size()),
      window_size_(static_cast<std::size_t>(std::min<std::uint64_t>(size_, usual_window_size))),
      window_(new char[window_size_ + lookahead]),
      at_(window_.get()),
      end_(at_),
      refill_at_(at_),
      line_(source_.first_line),
      depth_(source_.depth) {
  refill();
  if (std::memcmp(at_, "\xef\xbb\xbf", 3) == 0) at_ += line_offset_ = 3;
}

// Moves the window on to start at `at_`. If it does so already, one token fills it, and it grows.
void JsonReader::refill() {
  if (at_ == window_.get() && at_ != end_) {
    window_size_ *= 2;
    window_.reset(new char[window_size_ + lookahead]);
  } else {
    window_offset_ = offset();
  }
  const std::size_t count = source_.text.read(window_offset_, {window_.get(), window_size_});
  std::memset(window_.get() + count, 0, lookahead);
  at_ = window_.get();
  end_ = at_ + count;
  refill_at_ = has_more_text() ? end_ - lookahead : end_;
}

char JsonReader::skip_space() {
  for (;;) {
    if (at_ >= refill_at_ && has_more_text()) refill();
    if (*at_ == '/' && syntax_ == JsonSyntax::hand_written) {
      skip_comment();
    } else if (*at_ == '\n') {
      if (syntax_ == JsonSyntax::one_each_line && depth_ > source_.depth) fail_unfinished();
      pass_line_break();
    } else if (*at_ == ' ' || *at_ == '\t' || *at_ == '\r') {
      ++at_;
    } else {
      return *at_;
    }
  }
}

void JsonReader::pass_line_break() {
  ++at_;
  if (offset() == size_) return;  // The text's last line break starts no line.
  ++line_;
  line_offset_ = offset();
}

void JsonReader::skip_comment() {
  if (at_[1] != '*' && at_[1] != '/') fail_expecting("a comment to start with // or /*");
  const std::string_view closer = at_[1] == '*' ? "*/" : "\n";
  at_ += 2;
  for (bool is_closed = false; !is_closed;) {
    if (at_ >= refill_at_ && has_more_text()) refill();
    if (at_ == end_) return;
    is_closed = std::string_view(at_, closer.size()) == closer;
    if (*at_ == '\n') {
      pass_line_break();
    } else {
      at_ += is_closed ? 2 : 1;
    }
  }
}

JsonKind JsonReader::peek_further(char first) {
  switch (first) {
    case '[': return JsonKind::list;
    case '"': return JsonKind::string;
    case 'n': return JsonKind::null;
    case 't':
    case 'f': return JsonKind::boolean;
    default: break;
  }
  if (at_ == end_ && depth_ == source_.depth) {
    throw JsonSyntaxError(source_.file, source_.first_line, "empty; expected JSON");
  }
  fail_expecting("a value");
}

// Checks the number's start, and gives the end of its whole part.
REPRISE_ALWAYS_INLINE const char* JsonReader::start_of_fraction() {
  const char* digits = at_ + (*at_ == '-' ? 1 : 0);
  const char* end = *digits == '0' ? digits + 1 : past_digits(digits);
  const bool is_bad = end == digits || (*end == '.' && !is_digit(end[1]));
  if (is_bad && (end + 1 < end_ || !has_more_text())) {
    at_ = end == digits ? end : end + 1;
    fail_expecting("a digit");
  }
  return end;
}

inline std::string_view JsonReader::spelling_of_number() {
  const char* end = past_fraction(start_of_fraction());
  for (; end + 2 >= end_ && has_more_text(); end = past_fraction(start_of_fraction())) refill();
  return {at_, static_cast<std::size_t>(end - at_)};
}

bool JsonReader::skip_number_with(JsonReader& other) {
  const std::string_view spelling = spelling_of_number();
  if (spelling != other.spelling_of_number()) return false;
  at_ += spelling.size();
  other.at_ += spelling.size();
  return true;
}

// Up to 19 digits with no exponent, as nearly all numbers are, or else nothing.
REPRISE_ALWAYS_INLINE Json JsonReader::read_plain_number() {
  const bool is_negative = *at_ == '-';
  const char* const start = at_ + (is_negative ? 1 : 0);
  std::uint64_t digits = 0;
  const char* const point = detail::append_digits(start, digits);
  const bool has_point = *point == '.';
  const char* const end = has_point ? detail::append_digits(point + 1, digits) : point;
  const bool is_well_formed =
      point != start && end != point + 1 && (*start != '0' || point == start + 1);
  const std::ptrdiff_t count = end - start - (has_point ? 1 : 0) - (*start == '0' ? 1 : 0);
  if (!is_well_formed || count > 19 || (*end | 0x20) == 'e') return {};
  if (!has_point && !is_negative) {
    at_ = end;
    return digits;
  }
  if (!has_point && digits != 0 && digits <= INT64_MAX) {
    at_ = end;
    return -static_cast<std::int64_t>(digits);
  }
  const std::optional<double> real =
      has_point ? detail::nearest_double(is_negative, digits, point + 1 - end) : std::nullopt;
  if (!real) return {};
  at_ = end;
  return *real;
}

Json JsonReader::read_any_number() {
  const std::string_view spelling = spelling_of_number();
  const char* const end = spelling.data() + spelling.size();
  const auto is_all_of_it = [&](std::from_chars_result read) {
    return read.ec == std::errc{} && read.ptr == end;
  };
  const char* const start = std::exchange(at_, end);
  if (std::uint64_t natural = 0; is_all_of_it(std::from_chars(start, end, natural))) return natural;
  std::int64_t integer = 0;
  if (is_all_of_it(std::from_chars(start, end, integer)) && integer != 0) return integer;
  double real = 0;
  fast_float::from_chars(start, end, real);
  if (RealBits<double>::is_finite(std::bit_cast<std::uint64_t>(real))) return real;
  fail(formatted("the number {} is too large for a double", in_quotes(spelling)));
}

Json JsonReader::number() {
  Json value = read_plain_number();
  if (value.is_null()) [[unlikely]]
    value = read_any_number();
  if (digest_ != nullptr) digest_->scalar(value);
  return value;
}

Json JsonReader::word() {
  const std::string_view spelling = *at_ == 'n' ? "null" : *at_ == 't' ? "true" : "false";
  const Json value = *at_ == 'n' ? Json() : Json(*at_ == 't');
  for (const char letter : spelling) {
    if (*at_ != letter) fail_expecting(spelling);
    ++at_;
  }
  if (digest_ != nullptr) digest_->scalar(value);
  return value;
}

std::string_view JsonReader::string() {
  const std::string_view text = read_string();
  if (digest_ != nullptr) digest_->string(hash_bytes(text));
  return text;
}

void JsonReader::string(ByteSink parts) {
  if (digest_ == nullptr) return read_string(parts);
  digest_->string(hash_content([&](ByteSink hashed) {
    read_string([&](std::string_view part) {
      hashed(part);
      parts(part);
    });
  }));
}

std::string_view JsonReader::read_string() {
  if (const char* end = past_plain_letters(at_ + 1); *end == '"') {
    const char* start = std::exchange(at_, end + 1) + 1;
    return {start, static_cast<std::size_t>(end - start)};
  }
  unescaped_.clear();
  read_string([&](std::string_view part) { unescaped_ += part; });
  return unescaped_;
}

void JsonReader::read_string(ByteSink parts) {
  const auto take_up_to = [&](const char* end) {
    const char* start = std::exchange(at_, end);
    if (end != start) parts({start, static_cast<std::size_t>(end - start)});
  };
  for (++at_;;) {
    take_up_to(past_plain_letters(at_));
    if (at_ >= refill_at_ && has_more_text()) {
      refill();
    } else if (*at_ == '"') {
      ++at_;
      return;
    } else if (*at_ == '\\') {
      read_escape(parts);
    } else if (static_cast<unsigned char>(*at_) < ' ') {
      fail_expecting(
          "a closing quote; inside a string, write a line break as \\n and a tab as \\t");
    } else {
      const char* end = at_;
      const boost::nowide::utf::code_point point = Utf8::decode(end, end_);
      if (point == boost::nowide::utf::incomplete) fail(cut_file_cause);
      if (point == boost::nowide::utf::illegal) fail(not_utf8_cause);
      take_up_to(end);
    }
  }
}

void JsonReader::read_escape(ByteSink parts) {
  constexpr std::string_view escapes = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  if (const std::size_t index = escapes.find(*++at_); index != std::string_view::npos) {
    ++at_;
    return parts(meanings.substr(index, 1));
  }
  if (*at_ != 'u') fail_expecting("an escape such as \\n; write a backslash as \\\\");
  char32_t point = read_code_unit();
  if (point >= 0xd800 && point < 0xe000) {
    const bool has_second = point < 0xdc00 && at_[0] == '\\' && at_[1] == 'u';
    if (has_second) ++at_;
    const char32_t second = has_second ? read_code_unit() : 0;
    if (second < 0xdc00 || second >= 0xe000) fail_expecting("both halves of a surrogate pair");
    point = 0x10000 + ((point - 0xd800) << 10) + (second - 0xdc00);
  }
  std::array<char, 4> bytes{};
  const char* end = Utf8::encode(point, bytes.data());
  parts({bytes.data(), static_cast<std::size_t>(end - bytes.data())});
}

// From the `u` of an escape.
char32_t JsonReader::read_code_unit() {
  std::uint32_t unit = 0;
  const char* end = at_ + 5;
  at_ = std::from_chars(at_ + 1, end, unit, 16).ptr;
  if (at_ != end) fail_expecting("four hex digits");
  return unit;
}

void JsonReader::open() {
  REPRISE_ASSERT(*at_ == '{' || *at_ == '[');
  if (++depth_ > limits::json_depth) {
    fail(formatted("nested deeper than the limit of {} levels", limits::json_depth));
  }
  if (digest_ != nullptr) *at_ == '{' ? digest_->open_object() : digest_->open_list(std::nullopt);
  ++at_;
  is_first_ = true;
}

REPRISE_ALWAYS_INLINE bool JsonReader::next_in(char closer) {
  char letter = next_letter();
  if (!std::exchange(is_first_, false) && letter != closer) {
    if (letter != ',') fail_expecting(closer == ']' ? "a comma or ]" : "a comma or }");
    ++at_;
    if (syntax_ != JsonSyntax::hand_written) return true;
    letter = next_letter();
  }
  if (letter != closer) return true;
  ++at_;
  --depth_;
  if (digest_ != nullptr) closer == ']' ? digest_->close_list() : digest_->close_object();
  return false;
}

bool JsonReader::next_element() { return next_in(']'); }

bool JsonReader::next_key() {
  if (!next_in('}')) return false;
  if (next_letter() != '"') fail_expecting("a key, in double quotes");
  key_ = read_string();
  if (next_letter() != ':') fail_expecting("a colon");
  ++at_;
  if (digest_ != nullptr) digest_->key(hash_bytes(key_));
  return true;
}

void JsonReader::skip() {
  switch (peek()) {
    case JsonKind::null:
    case JsonKind::boolean: word(); break;
    case JsonKind::number:
      if (digest_ != nullptr) {
        number();
      } else {
        const std::string_view spelling = spelling_of_number();
        at_ = spelling.data() + spelling.size();
      }
      break;
    case JsonKind::string:
      *past_plain_letters(at_ + 1) == '"' ? void(string()) : string([](std::string_view) {});
      break;
    case JsonKind::list:
      for (open(); next_element();) skip();
      break;
    case JsonKind::object:
      for (open(); next_key();) skip();
      break;
  }
}

JsonText JsonReader::rest() {
  peek();
  return {source_.text.part(offset()), source_.file, line_, depth_};
}

JsonText JsonReader::take_text(JsonDigest* digest) {
  REPRISE_ASSERT(digest_ == nullptr);
  JsonText value = rest();
  const std::uint64_t start = offset();
  digest_ = digest;
  skip();
  digest_ = nullptr;
  value.text = value.text.part(0, offset() - start);
  return value;
}

void JsonReader::expect_end() {
  const std::uint32_t last_line = line_;
  if (at_end() || (syntax_ == JsonSyntax::one_each_line && line_ != last_line)) return;
  if (syntax_ != JsonSyntax::hand_written && has_bare_return(this_line())) fail(bare_return_cause);
  fail("there is more text after the end of the JSON value");
}

// Of a long line, just its start.
std::string JsonReader::this_line() const {
  std::string text = source_.text.part(line_offset_, usual_window_size).whole();
  text.resize(std::min(text.size(), text.find('\n')));
  return text;
}

void JsonReader::fail(std::string_view cause) const {
  throw JsonSyntaxError(source_.file, line_, cause);
}

void JsonReader::fail_unfinished() const {
  if (has_bare_return(this_line())) fail(bare_return_cause);
  const bool is_last_line = JsonReader({source_.text.part(offset())}).at_end();
  fail(is_last_line ? cut_file_cause : open_line_cause);
}

void JsonReader::fail_expecting(std::string_view what) const {
  const std::string line = this_line();
  if (const std::string_view cause = utf16_complaint(line); !cause.empty()) fail(cause);
  if (offset() >= size_) fail(has_bare_return(line) ? bare_return_cause : cut_file_cause);
  constexpr std::size_t most_shown = 24;
  std::string next = source_.text.part(offset(), most_shown).whole();
  next.resize(std::min(next.size(), next.find_first_of("\r\n")));
  // The cut may have fallen inside a character.
  if (next.size() == most_shown) {
    while (next.size() > most_shown - 3 && !is_utf8(next)) next.pop_back();
  }
  if (!is_utf8(next) || next.find('\0') != std::string::npos) fail(not_utf8_cause);
  fail(formatted("not valid JSON at column {}, before {}: expected {}", offset() - line_offset_ + 1,
                 next.empty() ? "the end of the line" : in_quotes(next), what));
}

}  // namespace reprise
