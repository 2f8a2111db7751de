#include <reprise/formats/framing.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/ticks.hpp>
#include <reprise/json/parse.hpp>

namespace reprise {
namespace {

constexpr std::string_view end_key = "end";

void expect_ranges(JsonView json) {
  const std::string& text = json.string();
  try {
    Ranges::parse(text);
  } catch (const Error& error) {
    json.fail(error.what());
  }
}

}  // namespace

void expect_format(JsonView header, std::string_view kind, std::uint64_t version) {
  const std::string key = formatted("reprise_{}", kind);
  if (!header.find(key)) header.fail(formatted("not a {}: the key \"{}\" is missing", kind, key));
  header[key].integer(1, INT64_MAX);
  if (header[key].natural() > version) {
    header[key].fail(formatted("this version of the {} format needs a later Reprise", kind));
  }
}

void parse_framed(const JsonText& text, std::string_view kind,
                  FunctionRef<void(JsonView)> on_header, FunctionRef<void(Json&&)> on_line,
                  FunctionRef<void(JsonView)> on_end, std::optional<MemberTaker> taker) {
  bool has_header = false;
  bool has_end = false;
  const auto read_line = [&](Json&& json) {
    const JsonView line = json;
    if (has_end) line.fail(formatted("there is more after the end of the {}", kind));
    if (!std::exchange(has_header, true)) return on_header(line);
    const std::optional<JsonView> end = line.find(end_key);
    if (!end) return on_line(std::move(json));
    line.allow_keys({end_key});
    on_end(*end);
    if (const std::optional<JsonView> refused = end->find("refused")) expect_ranges(*refused);
    has_end = true;
  };
  parse_json_lines(text, read_line, taker);
  if (has_end) return;
  throw NoEndLine(formatted("{}: the {} is cut short: it has no end line", text.file, kind));
}

std::string framed_line(const Json& record) { return to_text(record) + '\n'; }

std::string framed_end_line(Json end) {
  Json line;
  line.set(end_key, std::move(end));
  return framed_line(line);
}

}  // namespace reprise
