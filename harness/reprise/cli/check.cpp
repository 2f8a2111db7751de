#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/replay/golden.hpp>
#include <reprise/replay/saves.hpp>
#include <reprise/report/text.hpp>
#include <reprise/state/json_parse.hpp>
#include <reprise/trace/bundle.hpp>

#include <array>

namespace reprise {
namespace {

// Each format has a key of its own. Keys may come in any order, so a save's may be anywhere.
bool has_format_key(std::string_view text, std::string_view key) {
  const std::string quoted = formatted("\"{}\"", key);
  for (std::size_t at = text.find(quoted); at != text.npos; at = text.find(quoted, at + 1)) {
    const std::size_t next = text.find_first_not_of(" \t\r\n", at + quoted.size());
    if (next != text.npos && text[next] == ':') return true;
  }
  return false;
}

std::string check_log(const Program& program, std::string_view text, const std::string& path) {
  const Replay replay = parse_replay(program.simulations, text, path);
  if (const auto failure = run_replay(replay, {.until = replay.first_tick()}, {})) {
    throw Error(formatted("{}: {}", path, to_string(*failure)));
  }
  return formatted("a log of {}: {}, {}{}", replay.simulation->name,
                   counted(replay.last_tick - replay.first_tick(), "tick"),
                   counted(replay.timings.size(), "input"),
                   replay.was_cut ? "; " + cut_log_notice(replay) : "");
}

std::string check_save(const Program& program, std::string_view text, const std::string& path) {
  SaveFile save = decode_save(text, path);
  std::string what =
      formatted("a save of {}, version {}, at tick {}", save.sim, save.version, save.tick);
  const Simulation& simulation = find_simulation(program.simulations, save.sim);
  restore(simulation, std::move(save));
  return what;
}

std::string check_bundle(const Program&, std::string_view text, const std::string& path) {
  const Bundle bundle = parse_bundle(text, path);
  return formatted("a bundle of {} at tick {}: {}, by {}", bundle.trace.header.sim,
                   bundle.trace.samples.back().tick,
                   bundle.header.log.empty() ? "no log" : counted(bundle.inputs.size(), "input"),
                   describe_machine(bundle));
}

std::string check_data(const Program& program, std::string_view text, const std::string& path) {
  const Json json = parse_json_object(text, path, JsonSyntax::hand_written);
  for (const Simulation& simulation : program.simulations) {
    if (simulation.check_file == nullptr) continue;
    if (std::optional<std::string> what = simulation.check_file(json)) return std::move(*what);
  }
  throw Error(formatted(
      "{}: not a log, golden, save, trace, bundle or data file that this program knows", path));
}

std::string check_golden(const Program&, std::string_view text, const std::string& path) {
  const Golden golden = parse_golden(text, path);
  return formatted("a golden of {}: {}", golden.header.sim,
                   counted(golden.checkpoints.size(), "checkpoint"));
}

std::string check_trace(const Program&, std::string_view text, const std::string& path) {
  const Trace trace = parse_trace(text, path);
  return formatted("a trace of {}: {}, by {}", trace.header.sim,
                   counted(trace.samples.size(), "sample"), trace.header.build);
}

struct FileKind {
  std::string_view key;
  std::string_view suffix;
  std::uint64_t limit_bytes;
  std::string (*check)(const Program&, std::string_view text, const std::string& path);
};

FileKind kind_of(std::string_view start, std::string_view path) {
  constexpr std::array kinds{
      FileKind{"reprise_golden", ".golden", limits::data_file_bytes, check_golden},
      FileKind{"reprise_bundle", ".bundle", limits::stored_file_bytes, check_bundle},
      FileKind{"reprise_trace", ".trace", limits::stored_file_bytes, check_trace},
      FileKind{"reprise", log_suffix, limits::stored_file_bytes, check_log},
      FileKind{"reprise_save", ".save.json", limits::stored_file_bytes, check_save}};
  for (const FileKind& kind : kinds) {
    if (path.ends_with(kind.suffix)) return kind;
  }
  const std::string_view first_line = start.substr(0, start.find('\n', start.find('{')));
  for (const FileKind& kind : kinds) {
    if (has_format_key(first_line, kind.key)) return kind;
  }
  if (has_format_key(start, kinds.back().key)) return kinds.back();
  return {{}, {}, limits::data_file_bytes, check_data};
}

std::string check_any(const Program& program, const std::string& path) {
  // A large file is read whole only if it is of a kind that may be so large.
  std::error_code no_size;
  const bool is_large =
      std::filesystem::file_size(path, no_size) > limits::data_file_bytes && !no_size;
  std::string text = is_large ? read_file_start(path, limits::data_file_bytes)
                              : read_file(path, limits::stored_file_bytes);
  const FileKind kind = kind_of(text, path);
  if (is_large) text = read_file(path, kind.limit_bytes);
  expect_size_within(path, text.size(), kind.limit_bytes);
  return kind.check(program, text, path);
}

class CheckCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"check",
            "Validate logs, goldens, saves, traces, bundles and a simulation's data files",
            {}};
  }

  Options options() override {
    return {list_option("FILE", "", "The files; each is named for what it is", files_).required()};
  }

  ExitCode run(const Program& program) override {
    ExitCode code = ExitCode::same;
    for (const std::string& file : files_) {
      std::string line;
      try {
        line = formatted("ok        {}: {}\n", file, check_any(program, file));
      } catch (const Error& error) {
        const std::string_view cause = error.what();
        line = formatted("ERROR     {}{}\n", cause.starts_with(file) ? "" : file + ": ", cause);
        code = ExitCode::bad_input;
      }
      print(without_controls(std::move(line)));
    }
    return code;
  }

 private:
  std::vector<std::string> files_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace reprise
