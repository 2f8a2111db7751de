#include <reprise/run/take_trace.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/platform/loaded_code.hpp>
#include <reprise/run/bot.hpp>
#include <reprise/run/catch_up.hpp>
#include <reprise/run/earlier_games.hpp>
#include <reprise/run/save_keeper.hpp>
#include <reprise/run/stepping.hpp>
#include <reprise/run/tracer.hpp>
#include <reprise/save/restore.hpp>

#include <cstdlib>

namespace reprise {
namespace {

// Each input is in the file before it applies, so that a crash or a hang loses none.
BotPlayer bot_writing_to_file(Replay& replay, const Variation& variation) {
  if (!replay.timings.empty()) throw Error("--play needs a log with no inputs");
  if (holds_anything(variation.bot_inputs))
    throw Error(formatted("{}: already exists", variation.bot_inputs));
  const auto file = std::make_shared<GrowingFile>(variation.bot_inputs);
  // The complement keeps the bot's draws apart from those of a game with the same seed.
  return {replay, Rng(~variation.bot_seed.value_or(replay.seed)),
          [file](const std::string& line) { file->append(line); }};
}

std::optional<StackFill> stack_fill_asked_for(const TraceRequest& request) {
  const char* byte = std::getenv(stack_fill_variable);
  if (byte == nullptr) return std::nullopt;
  return StackFill{static_cast<unsigned char>(parse_natural(byte)), request.has_steps()};
}

}  // namespace

bool take_trace(Replay& replay, const TraceJob& job, ByteSink emit) {
  const Variation& variation = job.variation;
  const TraceRequest& request = job.request;
  RunOptions options = variation.run;
  std::optional<TimeSheet> time_sheet;
  if (request.times) options.time_sheet = &time_sheet.emplace();
  std::optional<SaveFile> loaded;
  if (!request.start_save.empty())
    options.from = &loaded.emplace(read_save_file(request.start_save));
  options.until = request.until;
  const std::uint64_t last_tick = request.until.value_or(replay.last_tick);
  const Sampling sampling(request, replay, loaded ? loaded->tick : replay.first_tick());
  options.stack_fill = stack_fill_asked_for(request);
  emit(to_line(TraceHeader{.sim = std::string(replay.simulation->name),
                           .log = replay.digest(),
                           .build = describe_build(replay.simulation->compiled_by)}));

  // These two open their files now, before the game can change folder.
  std::optional<SaveKeeper> keeper;
  std::optional<BotPlayer> bot;
  if (const std::optional<KeptSaves>& saves = request.kept_saves) {
    keeper.emplace(saves->folder, sampling, saves->only_tick);
  }
  if (!variation.bot_inputs.empty()) bot.emplace(bot_writing_to_file(replay, variation));

  TraceEnd end;
  for (const Disturbance* disturbance : variation.disturbances) {
    if (disturbance->apply()) end.disturbed.emplace_back(disturbance->name());
  }
  play_earlier_games(replay, variation, options, end);
  Tracer tracer(replay, request, sampling, [&](const Sample& sample) { write_line(sample, emit); });
  std::vector<RunObserver*> observers{&tracer};
  std::vector<std::unique_ptr<Probe>> probes;
  for (const ProbeKind* kind : request.probes) {
    observers.push_back(probes.emplace_back(kind->start(replay, tracer)).get());
  }
  if (keeper) observers.push_back(&*keeper);
  // While the game is alive, since it may unload its plug-ins as it ends.
  AtTicks list_libraries(Ranges::only(last_tick),
                         [&](const Run&) { end.libraries = loaded_libraries(); });
  if (bot) observers.insert(observers.end(), {&*bot, &list_libraries});
  std::unique_ptr<Stepping> stepping;
  if (request.stepping) (stepping = start_stepping(request.stepping->folder))->surround(observers);
  if (!end.failure) end.failure = run_replay(replay, options, observers);

  tracer.finish(end);
  for (const std::unique_ptr<Probe>& probe : probes) probe->finish(end);

  if (job.catch_up && !end.failure) run_catch_up(replay, *job.catch_up, end);
  if (time_sheet) {
    time_sheet->switch_to(Activity::starting);
    end.times = time_sheet->seconds();
  }
  emit(to_line(end));
  return !end.failure;
}

}  // namespace reprise
