#include <reprise/json/parse.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/real_bits.hpp>
#include <reprise/base/text.hpp>

#include <fast_float/fast_float.h>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/src.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <unordered_map>

namespace reprise {
namespace {

using boost::system::error_code;
using Piece = boost::json::string_view;

// Builds a Json from the parser's events. Boost.JSON's own tree has no lines, keeps the last of two
// equal keys, and rounds one double in ten wrongly, so numbers are read again from their text.
class TreeBuilder {
 public:
  static constexpr std::size_t max_array_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_object_size = max_array_size;
  static constexpr std::size_t max_string_size = max_array_size;
  static constexpr std::size_t max_key_size = max_array_size;

  std::string_view file;
  std::uint32_t line = 0;
  std::size_t values_left = max_array_size;

  Json take_root() {
    Json root = std::move(innermost_->values.back());
    innermost_->values.clear();
    return root;
  }

  [[noreturn]] void fail(std::uint32_t at_line, std::string_view cause) const {
    throw JsonSyntaxError(file, at_line, cause);
  }

  bool on_document_begin(error_code&) { return true; }
  bool on_document_end(error_code&) { return true; }
  bool on_comment_part(Piece, error_code&) { return true; }
  bool on_comment(Piece, error_code&) { return true; }
  bool on_null(error_code&) { return add(Json{}); }
  bool on_bool(bool value, error_code&) { return add(value); }
  bool on_string_part(Piece piece, std::size_t, error_code&) { return keep(piece); }
  bool on_number_part(Piece piece, error_code&) { return keep(piece); }

  bool on_string(Piece piece, std::size_t, error_code&) {
    keep(piece);
    return add(std::exchange(pieces_, {}));
  }

  bool on_key_part(Piece piece, std::size_t, error_code&) {
    innermost_->keys.append(piece.data(), piece.size());
    return true;
  }

  bool on_key(Piece piece, std::size_t, error_code&) {
    innermost_->keys.append(piece.data(), piece.size()) += end_of_key;
    return true;
  }

  bool on_uint64(std::uint64_t value, Piece, error_code&) {
    pieces_.clear();
    return add(value);
  }

  bool on_int64(std::int64_t value, Piece piece, error_code&) {
    const bool negative = (pieces_.empty() ? piece.front() : pieces_.front()) == '-';
    pieces_.clear();
    if (!negative) return add(static_cast<std::uint64_t>(value));
    return value == 0 ? add(-0.0) : add(value);
  }

  bool on_double(double, Piece piece, error_code&) {
    std::string_view digits(piece.data(), piece.size());
    if (!pieces_.empty()) digits = pieces_.append(digits);
    double value = 0;
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (!RealBits<double>::is_finite(std::bit_cast<std::uint64_t>(value))) {
      fail(line, formatted("the number {} is too large for a double", in_quotes(digits)));
    }
    pieces_.clear();
    return add(value);
  }

  bool on_array_begin(error_code&) { return open(); }
  bool on_object_begin(error_code&) { return open(); }

  bool on_array_end(std::size_t, error_code&) {
    // A short list gets just the room that it needs, and a long one is not copied.
    constexpr std::size_t longest_copied = 1024;
    Json::Array& values = innermost_->values;
    if (values.size() > longest_copied) return close(std::move(values));
    return close(Json::Array(std::move_iterator(values.begin()), std::move_iterator(values.end())));
  }

  bool on_object_end(std::size_t, error_code&) {
    Json object = Json::object_with(shared_keys());
    std::move(innermost_->values.begin(), innermost_->values.end(),
              object.if_object()->values().begin());
    return close(std::move(object));
  }

 private:
  // No UTF-8 text has these bytes.
  static constexpr char end_of_key = '\xff';
  static constexpr char outermost_mark = '\xfe';

  struct Container {
    Json::Array values;
    std::string keys;
    std::uint32_t line = 0;
  };

  bool keep(Piece piece) {
    pieces_.append(piece.data(), piece.size());
    return true;
  }

  void count_value() {
    if (values_left-- > 0) return;
    fail(line, formatted("more than the limit of {} values", limits::data_file_values));
  }

  template <class Value>
  bool add(Value&& value) {
    count_value();
    innermost_->values.emplace_back(std::forward<Value>(value)).set_line(line);
    return true;
  }

  bool open() {
    count_value();
    if (++depth_ == open_.size()) open_.emplace_back();
    innermost_ = &open_[depth_];
    innermost_->line = line;
    return true;
  }

  bool close(Json container) {
    container.set_line(innermost_->line);
    innermost_->values.clear();
    innermost_->keys.clear();
    innermost_ = &open_[--depth_];
    innermost_->values.push_back(std::move(container));
    return true;
  }

  const Json::SharedKeys& shared_keys() {
    constexpr std::size_t most_known = 4096;
    if (depth_ == 1) innermost_->keys += outermost_mark;
    const auto known = known_keys_.find(innermost_->keys);
    if (known != known_keys_.end()) return known->second;
    Json::SharedKeys keys = std::make_shared<Json::Keys>();
    if (depth_ == 1) keys->file = file;
    keys->names.reserve(innermost_->values.size());
    for (std::string_view rest = innermost_->keys;
         keys->names.size() < innermost_->values.size();) {
      const std::string& name = keys->names.emplace_back(rest.substr(0, rest.find(end_of_key)));
      rest.remove_prefix(name.size() + 1);
    }
    refuse_repeats(keys->names);
    if (known_keys_.size() == most_known) known_keys_.clear();
    return known_keys_[std::move(innermost_->keys)] = std::move(keys);
  }

  void refuse_repeats(std::span<const std::string> keys) const {
    std::vector<std::pair<std::string_view, std::size_t>> sorted;
    for (const std::string& key : keys) sorted.emplace_back(key, sorted.size());
    std::sort(sorted.begin(), sorted.end());
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      const auto& [key, index] = sorted[i];
      if (key != sorted[i - 1].first) continue;
      fail(innermost_->values[index].line(),
           formatted("the key {} is repeated; keep one", in_quotes(key)));
    }
  }

  // The first holds the whole document. Those past `depth_` are kept for their memory.
  std::vector<Container> open_{1};
  std::size_t depth_ = 0;
  Container* innermost_ = open_.data();
  std::string pieces_;
  std::unordered_map<std::string, Json::SharedKeys> known_keys_;
};

std::string_view without_mark(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

bool is_blank(std::string_view text) {
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

constexpr std::string_view bare_return_cause =
    "lines end in a carriage return alone; save the file with LF or CRLF";

constexpr std::string_view cut_file_cause =
    "the JSON stops before its end: a bracket or quote is missing, or the file was cut";
constexpr std::string_view open_line_cause =
    "each JSON object must be whole on one line: a bracket is missing here, or the file was "
    "pretty-printed, which `jq -c` undoes";

bool has_bare_return(std::string_view line) {
  const std::size_t at = line.find('\r');
  return at != std::string_view::npos && !is_blank(line.substr(at));
}

std::string syntax_cause(const error_code& error, std::string_view line, std::size_t column,
                         std::string_view unfinished_cause) {
  if (const std::string_view cause = utf16_complaint(line); !cause.empty())
    return std::string(cause);
  if (!is_utf8(line) || line.find('\0') != std::string_view::npos) {
    return "this is not UTF-8 text; save the file as UTF-8";
  }
  if (error == boost::json::error::too_deep) {
    return formatted("nested deeper than the limit of {} levels", limits::json_depth);
  }
  if (error == boost::json::error::incomplete) {
    if (has_bare_return(line)) return std::string(bare_return_cause);
    return std::string(unfinished_cause);
  }
  std::string_view rest = line.substr(std::min(column, line.size()), 24);
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  while (!is_utf8(rest)) rest.remove_suffix(1);
  return formatted("not valid JSON at column {}, before {}: {}", column + 1,
                   rest.empty() ? "the end of the line" : in_quotes(rest), error.message());
}

class Parser {
 public:
  Parser(std::string_view file, JsonSyntax syntax) : parser_(options_for(syntax)) {
    parser_.handler().file = file;
    if (syntax == JsonSyntax::hand_written)
      parser_.handler().values_left = limits::data_file_values;
  }

  /// What to say of a text that ends inside a value.
  std::string_view unfinished_cause = cut_file_cause;

  // Feeds a line at a time, which is how the builder knows where it is.
  Json parse(std::string_view text, std::uint32_t first_line) {
    TreeBuilder& builder = parser_.handler();
    if (is_blank(text)) builder.fail(first_line, "empty; expected JSON");
    parser_.reset();
    for (builder.line = first_line; !text.empty(); ++builder.line) {
      std::string_view line = take_line(text);
      // Boost.JSON 1.81 reads past the end of a text whose last bytes close a comment.
      std::string ended;
      if (allows_comments_ && line.ends_with('/')) line = ended.assign(line).append("\n");
      error_code error;
      std::size_t used = 0;
      if (!parser_.done())
        used = parser_.write_some(!text.empty(), line.data(), line.size(), error);
      if (error) builder.fail(builder.line, syntax_cause(error, line, used, unfinished_cause));
      if (parser_.done()) {
        if (!allows_comments_ && !is_blank(line.substr(used)) && has_bare_return(line)) {
          builder.fail(builder.line, bare_return_cause);
        }
        refuse_more({line.data() + used, line.size() - used + text.size()});
        break;
      }
    }
    return builder.take_root();
  }

  Json parse_object(std::string_view text, std::uint32_t first_line) {
    Json value = parse(text, first_line);
    if (value.if_object() == nullptr) {
      parser_.handler().fail(value.line(), "expected a JSON object, in { }");
    }
    return value;
  }

 private:
  boost::json::parse_options options_for(JsonSyntax syntax) {
    boost::json::parse_options options;
    options.max_depth = limits::json_depth;
    options.allow_comments = options.allow_trailing_commas = syntax == JsonSyntax::hand_written;
    allows_comments_ = options.allow_comments;
    return options;
  }

  // The parser stops at the end of the line that closes the value, so the rest is ours to check.
  void refuse_more(std::string_view rest) {
    const char* const start = rest.data();
    const auto skip_past = [&](std::string_view end) {
      rest.remove_prefix(std::min(rest.find(end, 2), rest.size() - end.size()) + end.size());
    };
    while (!is_blank(rest)) {
      rest.remove_prefix(rest.find_first_not_of(" \t\r\n"));
      if (allows_comments_ && rest.starts_with("//")) {
        skip_past("\n");
      } else if (allows_comments_ && rest.starts_with("/*")) {
        skip_past("*/");
      } else {
        const TreeBuilder& builder = parser_.handler();
        const bool line_was_whole = start[-1] == '\n';
        const auto lines = std::count(start, rest.data(), '\n') + (line_was_whole ? 1 : 0);
        builder.fail(builder.line + static_cast<std::uint32_t>(lines),
                     "there is more text after the end of the JSON value");
      }
    }
  }

  bool allows_comments_;
  boost::json::basic_parser<TreeBuilder> parser_;
};

}  // namespace

JsonSyntaxError::JsonSyntaxError(std::string_view file, std::uint32_t line, std::string_view cause)
    : FileError(formatted("{}:{}: {}", file, line, cause)), line_(line) {}

Json parse_json(std::string_view text, std::string_view file, JsonSyntax syntax) {
  return Parser(file, syntax).parse(without_mark(text), 1);
}

Json parse_json_object(std::string_view text, std::string_view file, JsonSyntax syntax) {
  return Parser(file, syntax).parse_object(without_mark(text), 1);
}

void parse_json_lines(std::string_view text, std::string_view file,
                      FunctionRef<void(Json&& line)> each) {
  Parser parser(file, JsonSyntax::strict);
  text = without_mark(text);
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    parser.unfinished_cause = is_blank(text) ? cut_file_cause : open_line_cause;
    if (!is_blank(line)) each(parser.parse_object(line, number));
  }
}

}  // namespace reprise
