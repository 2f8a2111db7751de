#include <reprise/run/trace_arguments.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <string_view>

namespace reprise {
namespace {

const Disturbance* find_disturbance(const Disturbances& known, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Disturbance* disturbance : known) {
    if (disturbance->name() == name) return disturbance;
    names.push_back(disturbance->name());
  }
  throw Error(formatted("unknown disturbance {}; {}", in_quotes(name), suggestion(name, names)));
}

}  // namespace

TraceArguments::TraceArguments(const TraceJob& job)
    : job_(job),
      state_(job.request.states == States::last),
      all_states_(job.request.states == States::all),
      columns_(texts_of({job.request.columns.begin(), job.request.columns.end()})),
      probe_(!job.request.probes.empty()),
      catch_up_(job.catch_up.has_value()) {
  const TraceRequest& request = job.request;
  if (const auto* checkpoints = std::get_if<AtCheckpoints>(&request.sampling)) {
    samples_ = checkpoints->count;
  } else {
    steps_ = true;
    state_after_ = std::get<EveryStep>(request.sampling).state_after.text;
  }
  if (request.kept_saves) {
    keep_saves_ = request.kept_saves->folder;
    save_at_ = request.kept_saves->only_tick;
  }
  for (const Disturbance* each : job.variation.disturbances)
    disturbances_.emplace_back(each->name());
  // The command line has no option for this: it follows from hashing every tick.
  if (job.catch_up && job.catch_up->every_stretch) job_.request.hash_ticks = Ranges::all();
}

TraceJob TraceArguments::to_job(const Simulation& simulation, const Disturbances& disturbances,
                                const std::vector<StartProbe>& probes) const {
  TraceJob job = job_;
  TraceRequest& request = job.request;
  if (catch_up_) job.catch_up = CatchUpRequest{request.hash_ticks && request.hash_ticks->is_all()};
  expect_applicable(job, simulation);
  if (!state_after_.empty() && !steps_) throw Error("--state-after needs --steps");
  if (save_at_ && keep_saves_.empty()) throw Error("--save-at needs --keep-saves");
  if (samples_ && steps_) throw Error("--samples cannot go with --steps, which takes every tick");

  request.sampling = AtCheckpoints{samples_};
  if (steps_) request.sampling = EveryStep{StepName::parse(state_after_)};
  if (all_states_) request.states = States::all;
  request.set_last_state(state_);
  for (const std::string& column : columns_) request.columns.emplace(column);
  if (!columns_.empty() && request.states == States::none && state_after_.empty()) {
    throw Error("--column needs --state, --all-states or --state-after");
  }
  if (probe_) request.probes = probes;
  if (!keep_saves_.empty()) request.kept_saves = KeptSaves{keep_saves_, save_at_};
  job.variation.disturbances.clear();
  for (const std::string& name : disturbances_) {
    job.variation.disturbances.push_back(find_disturbance(disturbances, name));
  }
  return job;
}

Options TraceArguments::options() {
  Options all = request_options();
  append(all, variation_options());
  return all;
}

Options TraceArguments::request_options() {
  TraceRequest& request = job_.request;
  return {
      number_option("--from", "TICK", "The first tick to sample", request.from),
      number_option("--until", "TICK", "The last tick to run and sample", request.until),
      number_option("--samples", "N", "At most this many evenly spaced samples (default 128)",
                    samples_),
      parsed_option("--hash-ticks", "TICKS", "Also hash these between samples; or \"all\"",
                    request.hash_ticks),
      flag("--steps", "Sample every tick, with each system's draws and changed fields", steps_),
      flag("--state", "Give the whole state in the last sample", state_),
      flag("--all-states", "Give the whole state in every sample", all_states_),
      text_option("--state-after", "SYSTEM",
                  "With --steps: give the state after this system in "
                  "the last tick",
                  state_after_),
      list_option("--column", "FIELD", "Give only this field of each state", columns_),
      flag("--series", "Give the simulation's series in every sample", request.series),
      flag("--probe", "Check for NaN, broken invariants and a changed floating-point environment",
           probe_),
      flag("--catch-up", "Compare advance() with single ticks", catch_up_),
      text_option("--load", "SAVE", "Start from this save, at its tick", request.start_save),
      text_option("--keep-saves", "FOLDER", "Leave a few saves there, for later use with --load",
                  keep_saves_),
      number_option("--save-at", "TICK", "With --keep-saves: leave just this tick's save",
                    save_at_),
      timeout_option(request.timeout_seconds),
  };
}

Options TraceArguments::variation_options() {
  Variation& variation = job_.variation;
  RunOptions& run = variation.run;
  return {
      rate_option("--rate", run.rate),
      parsed_option("--frame-ticks", "TICKS", "Run frames only after these, as in 1-32,400",
                    run.frame_ticks),
      parsed_option("--reload", "TICKS", "Save and load again after each of these", run.reloads),
      number_option("--workers", "N", "Worker threads, if the simulation declares them",
                    run.workers),
      settings_option("--set", variation.settings),
      number_option("--earlier-runs", "N", "First replay this often unseen, in the same process",
                    variation.earlier_runs),
      list_option("--disturb", "KIND", "A disturbance that verify has prepared", disturbances_),
      text_option("--play", "FILE", "Let the bot play, and write its inputs to this new file",
                  variation.bot_inputs),
      number_option("--bot-seed", "N", "With --play: the bot's seed (default: the log's)",
                    variation.bot_seed),
  };
}

std::vector<std::string> to_arguments(const TraceJob& job) {
  return to_arguments(TraceArguments(job).options());
}

std::vector<std::string> to_arguments(const Variation& variation) {
  return to_arguments(TraceJob{.variation = variation});
}

Option rate_option(std::string name, std::optional<Rate>& rate) {
  return parsed_option(std::move(name), "RATE",
                       "Ticks per frame: 7, 1/60 or jitter. By default there are no frames", rate);
}

Option settings_option(std::string name, std::vector<std::string>& settings) {
  return list_option(std::move(name), "KEY=VALUE",
                     "Set a key of the config to JSON, to text, or to @FILE", settings);
}

Option timeout_option(std::optional<std::uint64_t>& seconds) {
  return number_option("--timeout", "SECONDS",
                       formatted("A tick that takes longer is a hang (default {}; 0 for no limit)",
                                 default_timeout_seconds),
                       seconds);
}

}  // namespace reprise
