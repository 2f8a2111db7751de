#include <reprise/checks/record.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/output_file.hpp>
#include <reprise/compare/evidence.hpp>
#include <reprise/compare/golden_diff.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/formats/golden.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/run/new_game.hpp>

#include <algorithm>
#include <filesystem>

namespace reprise {
namespace {

LogHeader new_log_header(const RecordOptions& options, const std::filesystem::path& folder) {
  if (!options.save.empty() && !options.settings.empty()) {
    throw Error("--set cannot go with --load: a save holds its own config");
  }
  if (!options.save.empty() && options.seed && !options.with_bot) {
    throw Error("--seed cannot go with --load, unless it is for --bot: a save holds its own seed");
  }
  LogHeader header{options.simulation, options.seed.value_or(1), {}, std::nullopt, {}};
  if (!options.save.empty()) header.save = path_from(folder, options.save);
  apply_settings(header.config, options.settings, folder);
  add_assets(header, options.assets, folder);
  return header;
}

}  // namespace

Recorded record_log(const Program& program, const RecordOptions& options) {
  const Simulation& simulation = find_simulation(program.simulations, options.simulation);
  if (!options.log.ends_with(log_suffix)) {
    throw Error(formatted("{}: a log's name must end in {}, so that verify finds it", options.log,
                          log_suffix));
  }
  if (options.with_bot && !simulation.has_bot) {
    throw Error(
        formatted("{} has no bot; give it a bot(state, rng) that returns inputs", simulation.name));
  }
  const OutputFile log(options.log, FileKind::log,
                       options.overwrites ? Replaces::anything : Replaces::nothing);
  const OutputFile golden(golden_path_of(options.log), FileKind::golden);
  const std::filesystem::path folder = std::filesystem::path(options.log).parent_path();
  if (!folder.empty()) std::filesystem::create_directories(folder);

  LogHeader header = new_log_header(options, folder);
  const Replay start = Replay::begin(simulation, header, options.log);
  const std::uint64_t first_tick = start.first_tick();
  if (options.ticks > limits::ticks - first_tick) {
    throw Error(formatted("--ticks: the limit is {}", limits::ticks));
  }
  // With no bot the game is only created, so that a bad config is refused before anything is
  // written.
  header.ticks = first_tick + (options.with_bot ? options.ticks : 0);
  const PlayedGame played =
      play_new_game(program, {header, folder, options.log, options.seed, options.timeout_seconds});
  header.ticks = first_tick + options.ticks;
  write_uninterrupted(log, to_line(header) + played.inputs);

  // From a fresh process, like every later replay.
  const Trace trace =
      played.trace.end.failure
          ? played.trace
          : own_side({}, program, log.path()).trace({.timeout_seconds = options.timeout_seconds});
  if (trace.end.failure) {
    if (golden.is_taken()) std::filesystem::remove(golden.path());  // It was the old log's.
    return {trace.end.failure};
  }
  expect_some_field(trace);
  write_uninterrupted(golden, to_text(golden_with_assets(trace, start.assets)));
  const auto lines = std::count(played.inputs.begin(), played.inputs.end(), '\n');
  return {std::nullopt, static_cast<std::uint64_t>(lines), trace.samples.back().hash};
}

}  // namespace reprise
