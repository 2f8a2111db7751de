#include <reprise/run/take_trace.hpp>

#include <reprise/run/bot.hpp>
#include <reprise/run/catch_up.hpp>
#include <reprise/run/save_keeper.hpp>
#include <reprise/run/tracer.hpp>
#include <reprise/save/restore.hpp>

namespace reprise {

bool take_trace(Replay& replay, const TraceJob& job,
                const std::function<void(const std::string&)>& emit) {
  const Variation& variation = job.variation;
  const TraceRequest& request = job.request;
  RunOptions options = variation.run;
  std::optional<SaveFile> loaded;
  if (!request.start_save.empty())
    options.from = &loaded.emplace(read_save_file(request.start_save));
  options.until = request.until;
  const Sampling sampling(request, loaded ? loaded->tick : replay.first_tick(),
                          request.until.value_or(replay.last_tick));
  emit(to_line(TraceHeader{.sim = std::string(replay.simulation->name),
                           .log = replay.digest(),
                           .build = describe_build(replay.simulation->compiled_by)}));

  // These two open their files now, before the game can change folder.
  std::optional<SaveKeeper> keeper;
  std::optional<BotPlayer> bot;
  if (const std::optional<KeptSaves>& saves = request.kept_saves) {
    keeper.emplace(saves->folder, sampling, saves->only_tick);
  }
  if (!variation.bot_inputs.empty()) {
    bot.emplace(replay, variation.bot_seed.value_or(replay.seed), variation.bot_inputs);
  }

  TraceEnd end;
  for (std::uint64_t run = 0; run < variation.earlier_runs.value_or(0) && !end.failure; ++run) {
    end.failure = run_replay(replay, variation.run, {});
  }
  for (const Disturbance* disturbance : variation.disturbances) {
    if (disturbance->apply()) end.disturbed.emplace_back(disturbance->name());
  }
  Tracer tracer(replay, request, sampling,
                [&](Sample sample) { emit(to_line(std::move(sample))); });
  std::vector<RunObserver*> observers{&tracer};
  std::vector<std::unique_ptr<Probe>> probes;
  for (const StartProbe start : request.probes) {
    observers.push_back(probes.emplace_back(start(sampling, request.has_steps())).get());
  }
  if (keeper) observers.push_back(&*keeper);
  if (bot) observers.push_back(&*bot);
  if (!end.failure) end.failure = run_replay(replay, options, observers);

  tracer.finish(end);
  for (const std::unique_ptr<Probe>& probe : probes) probe->finish(end);
  if (bot) end.libraries = bot->libraries();
  if (job.catch_up && !end.failure) run_catch_up(replay, *job.catch_up, end);
  emit(to_line(end));
  return !end.failure;
}

}  // namespace reprise
