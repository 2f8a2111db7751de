#include <reprise/formats/log.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/file_kind.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

#include <algorithm>

namespace reprise {
namespace {

LogHeader read_log_header(JsonView line) {
  if (!line.find("reprise")) {
    line.fail(R"(not a log: its first line must be like {"reprise":1,"sim":"farm","seed":7,)"
              R"("ticks":1000})");
  }
  if (line["reprise"].natural() != format_version(FileKind::log)) {
    line["reprise"].fail("this version of the log format needs a later Reprise");
  }
  line.allow_keys({"reprise", "sim", "seed", "save", "ticks", "live", "config", "assets"});
  LogHeader header;
  header.sim = line["sim"].string();
  if (const std::optional<JsonView> save = line.find("save")) {
    header.save = save->string();
    if (header.save.empty()) save->fail_expecting("the path of a save");
    if (line.find("seed") || line.find("config")) {
      save->fail("a save holds its own seed and config; remove those, or the save");
    }
  } else {
    header.seed = line["seed"].natural();
  }
  if (const auto live = line.find("live"); !live || !live->boolean() || line.find("ticks")) {
    header.ticks = line["ticks"].natural(limits::ticks);
  }
  if (const std::optional<JsonView> config = line.find("config")) {
    config->object();
    read_json(*config, header.config);
  }
  if (const std::optional<JsonView> assets = line.find("assets")) read_json(*assets, header.assets);
  return header;
}

class LogReader {
 public:
  std::optional<LogHeader> header;
  std::uint64_t last_tick = 0;
  bool has_end = false;

  // Gives the line's input, if it has one.
  std::optional<JsonView> read_entry(JsonView line) {
    const bool is_live = !header->ticks;
    if (has_end) line.fail("there is more after the end line");
    has_end = is_live && line.find("end");
    has_end ? line.allow_keys({"end"}) : line.allow_keys({"tick", "input"});
    const JsonView place = line[has_end ? "end" : "tick"];
    const std::uint64_t tick = place.natural(limits::ticks);
    if (tick == 0 && !has_end) place.fail("ticks count from 1");
    if (tick < last_tick) {
      place.fail(formatted("tick {} comes after tick {}; put the lines in order", tick, last_tick));
    }
    if (!is_live && tick > *header->ticks) {
      place.fail(formatted("tick {} is after the last, {}; raise \"ticks\" in the first line", tick,
                           *header->ticks));
    }
    last_tick = tick;
    return is_live ? line.find("input") : line["input"];
  }
};

}  // namespace

LogEnd parse_log(std::string_view text, std::string_view file,
                 FunctionRef<void(const LogHeader&, JsonView)> on_header,
                 FunctionRef<void(std::uint64_t, JsonView)> on_input) {
  LogReader reader;
  bool is_in_line = false;
  try {
    parse_json_lines(text, file, [&](Json&& line) {
      is_in_line = true;
      if (!reader.header) {
        reader.header = read_log_header(line);
        on_header(*reader.header, line);
      } else if (const std::optional<JsonView> input = reader.read_entry(line)) {
        on_input(reader.last_tick, *input);
      }
      is_in_line = false;
    });
  } catch (const JsonSyntaxError& error) {
    // A crash can leave a live log with half a last line, and nothing else wrong.
    const bool is_live = reader.header && !reader.header->ticks && !reader.has_end;
    const auto whole_lines = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
    if (is_in_line || !is_live || error.line() <= whole_lines) throw;
  }
  if (!reader.header) throw Error(formatted("{}: the log is empty", file));
  if (reader.header->ticks) return {*reader.header->ticks, false};
  return {reader.last_tick, !reader.has_end};
}

std::string to_line(const LogHeader& header) {
  Json line;
  line.set("reprise", format_version(FileKind::log));
  line.set("sim", header.sim);
  header.save.empty() ? line.set("seed", header.seed) : line.set("save", header.save);
  header.ticks ? line.set("ticks", *header.ticks) : line.set("live", true);
  if (!header.config.is_null()) line.set("config", header.config);
  if (!header.assets.empty()) line.set("assets", to_json(header.assets));
  return to_text(line) + '\n';
}

std::string input_line(std::uint64_t tick, const Json& input) {
  return formatted("{{\"tick\":{},\"input\":{}}}\n", tick, to_text(input));
}

std::string progress_line(std::uint64_t tick) { return formatted("{{\"tick\":{}}}\n", tick); }

std::string end_line(std::uint64_t last_tick) { return formatted("{{\"end\":{}}}\n", last_tick); }

std::filesystem::path golden_path_of(const std::filesystem::path& log) {
  std::string name = log.string();
  if (name.ends_with(log_suffix)) name.resize(name.size() - log_suffix.size());
  return name + ".golden";
}

}  // namespace reprise
