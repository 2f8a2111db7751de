#include <reprise/json/parse.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/json/builder.hpp>

namespace reprise {
namespace {

class TreeParser {
 public:
  explicit TreeParser(JsonReader& reader, std::optional<MemberTaker> taker = std::nullopt)
      : reader_(reader),
        taker_(taker),
        builder_(reader.source().file),
        values_left_(reader.syntax() == JsonSyntax::hand_written ? limits::data_file_values
                                                                 : SIZE_MAX) {}

  /// From now on it passes over the rest of each list and object once it has this many values.
  void keep_at_most(std::size_t values) { values_wanted_ = values; }

  Json next() {
    add_value(0);
    return builder_.take();
  }

 private:
  void add_value(std::size_t depth) {
    const JsonKind kind = reader_.peek();
    builder_.set_line(reader_.line());
    if (values_wanted_ > 0) --values_wanted_;
    if (values_left_-- == 0) {
      reader_.fail(formatted("more than the limit of {} values", limits::data_file_values));
    }
    switch (kind) {
      case JsonKind::null:
      case JsonKind::boolean: return builder_.scalar(reader_.word());
      case JsonKind::number: return builder_.scalar(reader_.number());
      case JsonKind::string: return builder_.string(reader_.string());
      case JsonKind::list:
        builder_.open_list(std::nullopt);
        for (reader_.open(); reader_.next_element();) {
          values_wanted_ > 0 ? add_value(depth + 1) : reader_.skip();
        }
        return builder_.close_list();
      case JsonKind::object:
        builder_.open_object();
        for (reader_.open(); reader_.next_key();) {
          values_wanted_ > 0 ? add_member(depth + 1) : reader_.skip();
        }
        return builder_.close_object();
    }
  }

  void add_member(std::size_t depth) {
    builder_.key(reader_.key());
    const std::optional<Json> stand_in = taker_ ? (*taker_)(reader_, depth) : std::nullopt;
    stand_in ? send_json(*stand_in, builder_) : add_value(depth);
  }

  JsonReader& reader_;
  std::optional<MemberTaker> taker_;
  JsonBuilder builder_;
  std::size_t values_left_;
  std::size_t values_wanted_ = SIZE_MAX;
};

void expect_object(const Json& value, std::string_view file) {
  if (value.if_object() != nullptr) return;
  throw JsonSyntaxError(file, value.line(), "expected a JSON object, in { }");
}

}  // namespace

Json read_tree(JsonReader& reader) { return TreeParser(reader).next(); }

Json read_start_of_tree(JsonReader& reader) {
  TreeParser parser(reader);
  parser.keep_at_most(100);
  return parser.next();
}

Json parse_json(const JsonText& text, JsonSyntax syntax) {
  JsonReader reader(text, syntax);
  Json value = read_tree(reader);
  reader.expect_end();
  return value;
}

Json parse_json(std::string_view text, std::string_view file, JsonSyntax syntax) {
  return parse_json(JsonText{StoredText::borrowing(text), std::string(file)}, syntax);
}

Json parse_json_object(std::string_view text, std::string_view file, JsonSyntax syntax) {
  Json value = parse_json(text, file, syntax);
  expect_object(value, file);
  return value;
}

void parse_json_lines(const JsonText& text, FunctionRef<void(Json&&)> each,
                      std::optional<MemberTaker> taker) {
  JsonReader reader(text, JsonSyntax::one_each_line);
  TreeParser parser(reader, taker);
  while (!reader.at_end()) {
    Json line = parser.next();
    reader.expect_end();
    expect_object(line, text.file);
    each(std::move(line));
  }
}

void parse_json_lines(std::string_view text, std::string_view file,
                      FunctionRef<void(Json&&)> each) {
  parse_json_lines(JsonText{StoredText::borrowing(text), std::string(file)}, each);
}

}  // namespace reprise
