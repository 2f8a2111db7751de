#include <reprise/json/json.hpp>

#include <reprise/base/format.hpp>

namespace reprise {
namespace {

// Gathers the text in a block, since an append to a string costs more than most values do.
class TextWriter {
 public:
  explicit TextWriter(std::string& text) : text_(text) {}

  void flush() { text_.append(block_.data(), std::exchange(used_, 0)); }

  void write(const Json& value) {
    if (const double* real = value.if_double()) return put_number(*real);
    if (const std::uint64_t* natural = value.if_unsigned()) return put_number(*natural);
    if (const std::int64_t* integer = value.if_signed()) return put_number(*integer);
    if (const std::string* string = value.if_string()) return write(std::string_view(*string));
    if (const Json::Array* array = value.if_array()) return write(*array);
    if (const Json::Object* object = value.if_object()) return write(*object);
    if (const bool* flag = value.if_bool()) return put(*flag ? "true" : "false");
    put("null");
  }

  // Escapes as ECMAScript's JSON.stringify does.
  void write(std::string_view string) {
    put('"');
    for (const char letter : string) {
      if (static_cast<unsigned char>(letter) >= 0x20 && letter != '"' && letter != '\\') {
        put(letter);
      } else {
        put(escaped(letter));
      }
    }
    put('"');
  }

 private:
  void write(const Json::Array& array) {
    put('[');
    for (const Json& element : array) {
      if (&element != array.data()) put(',');
      write(element);
    }
    put(']');
  }

  void write(const Json::Object& object) {
    put('{');
    for (const auto& [key, member] : object) {
      if (&member != object.values().data()) put(',');
      write(std::string_view(key));
      put(':');
      write(member);
    }
    put('}');
  }

  static std::string escaped(char letter) {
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

  void put(char letter) {
    if (used_ == block_.size()) flush();
    block_[used_++] = letter;
  }

  void put(std::string_view letters) {
    for (const char letter : letters) put(letter);
  }

  template <class Number>
  void put_number(Number number) {
    if (used_ + longest_number > block_.size()) flush();
    used_ = static_cast<std::size_t>(write_number(block_.data() + used_, number) - block_.data());
  }

  std::string& text_;
  std::size_t used_ = 0;
  std::array<char, 4096> block_;
};

}  // namespace

void append_json_string(std::string& text, std::string_view string) {
  TextWriter writer(text);
  writer.write(string);
  writer.flush();
}

void append_json(std::string& text, const Json& value) {
  TextWriter writer(text);
  writer.write(value);
  writer.flush();
}

std::string to_text(const Json& value) {
  std::string text;
  append_json(text, value);
  return text;
}

}  // namespace reprise
