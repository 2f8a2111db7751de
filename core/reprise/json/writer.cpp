#include <reprise/json/writer.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/number_text.hpp>

#include <algorithm>
#include <cstring>

namespace reprise {
namespace {

// As ECMAScript's JSON.stringify does it.
std::string escaped(char letter) {
  switch (letter) {
    case '"': return "\\\"";
    case '\\': return "\\\\";
    case '\b': return "\\b";
    case '\f': return "\\f";
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: return formatted("\\u{:04x}", static_cast<int>(letter));
  }
}

bool needs_escape(char letter) {
  return static_cast<unsigned char>(letter) < 0x20 || letter == '"' || letter == '\\';
}

}  // namespace

void JsonWriter::flush() {
  const char* end = std::exchange(at_, block_.data());
  sink_({block_.data(), static_cast<std::size_t>(end - block_.data())});
}

inline char* JsonWriter::start_token() {
  if (at_ > block_.data() + block_.size() - longest_token) flush();
  char* start = at_ + (needs_comma_ ? 1 : 0);
  *at_ = ',';
  return start;
}

inline void JsonWriter::end_token(char* end, bool ends_a_value) {
  at_ = end;
  needs_comma_ = ends_a_value;
}

inline void JsonWriter::put(std::string_view bytes) {
  if (bytes.size() > static_cast<std::size_t>(block_.data() + block_.size() - at_)) flush();
  if (bytes.size() > block_.size()) return sink_(bytes);
  at_ = std::copy(bytes.begin(), bytes.end(), at_);
}

void JsonWriter::put_quoted(std::string_view text) {
  put("\"");
  while (!text.empty()) {
    const auto plain = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), needs_escape) - text.begin());
    put(text.substr(0, plain));
    if (plain == text.size()) break;
    put(escaped(text[plain]));
    text.remove_prefix(plain + 1);
  }
  put("\"");
}

void JsonWriter::open_object() {
  char* at = start_token();
  *at = '{';
  end_token(at + 1, false);
  if (digest_ != nullptr) digest_->open_object();
}

void JsonWriter::key(std::string_view name) {
  end_token(start_token(), false);
  put_quoted(name);
  put(":");
  if (digest_ != nullptr) digest_->key(hash_bytes(name));
}

void JsonWriter::known_key(const JsonKey& known) {
  if (known.spelling_size == 0) return key(known.name);
  char* at = start_token();
  std::memcpy(at, known.spelling.data(), known.spelling.size());
  end_token(at + known.spelling_size, false);
  if (digest_ != nullptr) digest_->key(known.hash);
}

void JsonWriter::close_object() {
  put("}");
  needs_comma_ = true;
  if (digest_ != nullptr) digest_->close_object();
}

void JsonWriter::open_list(std::optional<std::size_t> size) {
  char* at = start_token();
  *at = '[';
  end_token(at + 1, false);
  if (digest_ != nullptr) digest_->open_list(size);
}

void JsonWriter::close_list() {
  put("]");
  needs_comma_ = true;
  if (digest_ != nullptr) digest_->close_list();
}

void JsonWriter::scalar(const Json& value) {
  char* at = start_token();
  if (const double* real = value.if_double()) {
    at = write_number(at, *real);
  } else if (const std::uint64_t* natural = value.if_unsigned()) {
    at = write_number(at, *natural);
  } else if (const std::int64_t* integer = value.if_signed()) {
    at = write_number(at, *integer);
  } else {
    const std::string_view word = value.is_null() ? "null" : *value.if_bool() ? "true" : "false";
    at += word.copy(at, word.size());
  }
  end_token(at, true);
  if (digest_ != nullptr) digest_->scalar(value);
}

void JsonWriter::single(float value) {
  double written = 0;
  end_token(write_shortest_double(start_token(), value, written), true);
  if (digest_ != nullptr) digest_->scalar(written);
}

void JsonWriter::string(std::string_view text) {
  end_token(start_token(), true);
  put_quoted(text);
  if (digest_ != nullptr) digest_->string(hash_bytes(text));
}

void JsonWriter::verbatim(Content text) {
  end_token(start_token(), true);
  text.write_to([&](std::string_view part) { put(part); });
}

std::string to_text(const Json& value) {
  std::string text;
  const auto append = [&](std::string_view part) { text += part; };
  JsonWriter writer(append);
  send_json(value, writer);
  writer.flush();
  return text;
}

}  // namespace reprise
