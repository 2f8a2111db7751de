#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/formats/bundle.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/report/text.hpp>
#include <reprise/save/restore.hpp>

namespace reprise {
namespace {

Error unknown_file(const std::string& path) {
  return Error(formatted(
      "{}: not a log, golden, save, trace, bundle or data file that this program knows", path));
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
  const GuardedCode guarded(save.tick, step_name::reload);
  restore(simulation, std::move(save));
  return what;
}

std::string check_bundle(std::string_view text, const std::string& path) {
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
  throw unknown_file(path);
}

std::string check_golden(std::string_view text, const std::string& path) {
  const Golden golden = parse_golden(text, path);
  return formatted("a golden of {}: {}", golden.header.sim,
                   counted(golden.checkpoints.size(), "checkpoint"));
}

std::string check_trace(std::string_view text, const std::string& path) {
  const Trace trace = parse_trace(text, path);
  return formatted("a trace of {}: {}, by {}", trace.header.sim,
                   counted(trace.samples.size(), "sample"), trace.header.build);
}

std::string check_any(const Program& program, const std::string& path) {
  std::optional<FileKind> kind = kind_of_file(path);
  const auto limit_for = [&](std::string_view start) {
    // A pipe can be read only once, so this is the first look at it.
    if (const std::optional<FileIdentity> identity = identify(start)) kind = identity->kind;
    if (!kind && !may_be_json(start)) throw unknown_file(path);
    return kind ? size_limit(*kind) : limits::data_file_bytes;
  };
  const std::string text = kind ? read_file(path, *kind) : read_file(path, limit_for);
  if (kind == FileKind::log) return check_log(program, text, path);
  if (kind == FileKind::golden) return check_golden(text, path);
  if (kind == FileKind::save) return check_save(program, text, path);
  if (kind == FileKind::trace) return check_trace(text, path);
  if (kind == FileKind::bundle) return check_bundle(text, path);
  if (kind)
    throw Error(formatted("{}: it is {}, which check does not read", path, to_string(*kind)));
  return check_data(program, text, path);
}

class CheckCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"check",
            "Validate logs, goldens, saves, traces, bundles and a simulation's data files",
            {}};
  }

  Options options() override {
    return {list_option("FILE", "", "The files; each is named for what it is", files_).required(),
            timeout_option(timeout_seconds_)};
  }

  ExitCode run(const Program& program) override {
    guard_against_crashes(nullptr, timeout_seconds_.value_or(default_timeout_seconds));
    const std::filesystem::path start = std::filesystem::current_path();
    ExitCode code = ExitCode::same;
    for (const std::string& file : files_) {
      std::string line;
      try {
        // The game may have changed folder for an earlier file.
        const bool has_moved = std::filesystem::current_path() != start;
        line = formatted("ok        {}: {}\n", file,
                         check_any(program, has_moved ? (start / file).string() : file));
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
  std::optional<std::uint64_t> timeout_seconds_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace reprise
