#include <reprise/run/take_trace.hpp>

#include <reprise/checks/disturb.hpp>
#include <reprise/checks/probes.hpp>
#include <reprise/formats/config.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/run/bot.hpp>
#include <reprise/run/catch_up.hpp>
#include <reprise/run/save_keeper.hpp>
#include <reprise/run/tracer.hpp>
#include <reprise/save/restore.hpp>

namespace reprise {

void change_config(Replay& replay, std::span<const std::string> settings) {
  if (settings.empty()) return;
  Json& config = replay.start ? replay.start->config : replay.config;
  apply_settings(config, settings, {});
  inline_data_files(config, {});
}

bool take_trace(Replay& replay, const Variation& variation, const Scope& scope,
                const std::function<void(const std::string&)>& emit) {
  RunOptions options = variation.run;
  std::optional<SaveFile> loaded;
  if (!scope.load.empty()) options.from = &loaded.emplace(read_save_file(scope.load));
  options.until = scope.until;
  const Sampling sampling(scope, loaded ? loaded->tick : replay.first_tick(),
                          scope.until.value_or(replay.last_tick));
  emit(to_line(TraceHeader{.sim = std::string(replay.simulation->name),
                           .log = replay.digest(),
                           .build = describe_build(replay.simulation->compiled_by)}));

  // These two open their files now, before the game can change folder.
  std::optional<SaveKeeper> keeper;
  std::optional<BotPlayer> bot;
  if (!scope.keep_saves.empty()) keeper.emplace(scope.keep_saves, sampling, scope.save_at);
  if (!variation.bot_inputs.empty()) {
    bot.emplace(replay, variation.bot_seed.value_or(replay.seed), variation.bot_inputs);
  }

  TraceEnd end;
  for (std::uint64_t run = 0; run < variation.earlier_runs.value_or(0) && !end.failure; ++run) {
    end.failure = run_replay(replay, variation.run, {});
  }
  for (const std::string& kind : variation.disturbances) {
    if (disturb(kind)) end.disturbed.push_back(kind);
  }
  Tracer tracer(replay, scope, sampling, [&](Sample sample) { emit(to_line(std::move(sample))); });
  std::vector<RunObserver*> observers{&tracer};
  std::optional<Probes> probes;
  if (scope.probe) observers.push_back(&probes.emplace(sampling, scope.steps));
  if (keeper) observers.push_back(&*keeper);
  if (bot) observers.push_back(&*bot);
  if (!end.failure) end.failure = run_replay(replay, options, observers);

  tracer.finish(end);
  if (probes) probes->finish(end);
  if (bot) end.libraries = bot->libraries();
  const bool is_thorough = scope.hash_ticks && scope.hash_ticks->contains(never - 1);
  if (scope.catch_up && !end.failure) check_catch_up(replay, is_thorough, end);
  emit(to_line(end));
  return !end.failure;
}

Side own_side(std::string name, const Program& program, const std::filesystem::path& log,
              Variation variation, std::map<std::string, std::string> environment) {
  if (can_start_processes()) {
    return program_side(std::move(name), {{program.path}, std::move(environment), {}}, log,
                        std::move(variation));
  }
  return {std::move(name), [simulations = program.simulations, log, variation](const Scope& scope) {
            const Stopwatch stopwatch;
            Replay replay = read_replay(simulations, log);
            change_config(replay, variation.settings);
            expect_every_option_used(variation, scope, *replay.simulation);
            guard_against_crashes(nullptr, scope.timeout_seconds.value_or(default_timeout_seconds));
            std::string text;
            take_trace(replay, variation, scope, [&](const std::string& line) { text += line; });
            Trace trace = parse_trace(text, "the trace");
            trace.seconds = stopwatch.seconds();
            return trace;
          }};
}

}  // namespace reprise
