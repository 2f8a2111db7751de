#include <reprise/run/file_check.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/formats/bundle.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/formats/known_failures.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/save/restore.hpp>

#include <algorithm>
#include <optional>
#include <string_view>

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

std::string check_save(const Program& program, const StoredText& text, const std::string& path) {
  SaveFile save = decode_save(text, path, Checksum::while_loading);
  std::string what =
      formatted("a save of {}, version {}, at tick {}", save.sim, save.version, save.tick);
  // A damaged name is to be reported as damage.
  const auto is_named = [&](const Simulation& each) { return each.name == save.sim; };
  if (std::none_of(program.simulations.begin(), program.simulations.end(), is_named)) {
    complete_check(save);
  }
  const Simulation& simulation = find_simulation(program.simulations, save.sim);
  const GuardedCode guarded(save.tick, step_name::reload);
  restore(simulation, std::move(save));
  return what;
}

std::string check_bundle(const StoredText& text, const std::string& path) {
  const Bundle bundle = parse_bundle({text, path});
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

std::string check_trace(const StoredText& text, const std::string& path) {
  const Trace trace = parse_trace({text, path});
  return formatted("a trace of {}: {}, by {}", trace.header.sim,
                   counted(trace.samples.size(), "sample"), trace.header.build);
}

}  // namespace

std::string check_file(const Program& program, const std::string& path,
                       std::span<const std::string_view> checks) {
  std::optional<FileKind> kind = kind_of_file(path);
  if (kind == FileKind::known_failures) {
    return formatted("a list of {}", counted(KnownFailures(path, checks).size(), "known failure"));
  }
  const auto limit_for = [&](std::string_view start) {
    // A pipe can be read only once, so its kind is learnt here, from its first bytes.
    if (const std::optional<FileIdentity> identity = identify(start)) kind = identity->kind;
    if (!kind && !may_be_json(start)) throw unknown_file(path);
    return kind ? size_limit(*kind) : limits::data_file_bytes;
  };
  const StoredText text = kind ? open_text(path, *kind) : open_text(path, limit_for);
  if (kind == FileKind::log) return check_log(program, text.whole(), path);
  if (kind == FileKind::golden) return check_golden(text.whole(), path);
  if (kind == FileKind::save) return check_save(program, text, path);
  if (kind == FileKind::trace) return check_trace(text, path);
  if (kind == FileKind::bundle) return check_bundle(text, path);
  if (kind)
    throw Error(formatted("{}: it is {}, which check does not read", path, to_string(*kind)));
  return check_data(program, text.whole(), path);
}

}  // namespace reprise
