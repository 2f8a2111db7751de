#include <reprise/run/trace_arguments.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>

#include <algorithm>
#include <string_view>

namespace reprise {
namespace {

std::string_view name_of(const Disturbance* disturbance) { return disturbance->name(); }
std::string_view name_of(const ProbeKind* probe) { return probe->name; }

template <class Named>
std::vector<Named> choose_by_name(const std::vector<Named>& known,
                                  const std::vector<std::string>& wanted, std::string_view what) {
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const Named each : known) names.push_back(name_of(each));
  std::vector<Named> chosen;
  for (const std::string& name : wanted) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
      throw Error(formatted("unknown {} {}; {}", what, in_quotes(name), suggestion(name, names)));
    }
    chosen.push_back(known[found - names.begin()]);
  }
  return chosen;
}

}  // namespace

TraceArguments::TraceArguments(const TraceJob& job)
    : job_(job),
      state_(job.request.states == States::last),
      all_states_(job.request.states == States::all),
      columns_(texts_of({job.request.columns.begin(), job.request.columns.end()})),
      catch_up_(job.catch_up.has_value()) {
  const TraceRequest& request = job.request;
  if (const auto* checkpoints = std::get_if<AtCheckpoints>(&request.sampling)) {
    samples_ = checkpoints->count;
    stride_ = checkpoints->stride;
  } else {
    steps_ = true;
    state_after_ = std::get<EveryStep>(request.sampling).state_after.text;
  }
  if (request.kept_saves) {
    keep_saves_ = request.kept_saves->folder;
    save_at_ = request.kept_saves->only_tick;
  }
  if (request.stepping) stepping_ = request.stepping->folder;
  for (const Disturbance* each : job.variation.disturbances)
    disturbances_.emplace_back(each->name());
  for (const ProbeKind* each : request.probes) probes_.emplace_back(each->name);
  if (const std::optional<OtherGame>& other = job.variation.other_game) {
    other_seed_ = other->seed;
    other_config_ = other->config_of;
  }
  only_samples_ = request.hash_ticks && request.hash_ticks->empty();
  if (only_samples_) job_.request.hash_ticks.reset();
  // The command line has no option for this: it follows from hashing every tick.
  if (job.catch_up && job.catch_up->every_stretch) job_.request.hash_ticks = Ranges::all();
}

TraceJob TraceArguments::to_job(const Simulation& simulation, const Disturbances& disturbances,
                                const Probes& probes) const {
  TraceJob job = job_;
  TraceRequest& request = job.request;
  if (catch_up_) job.catch_up = CatchUpRequest{request.hash_ticks && request.hash_ticks->is_all()};
  expect_applicable(job, simulation);
  if (!state_after_.empty() && !steps_) throw Error("--state-after needs --steps");
  if (save_at_ && keep_saves_.empty()) throw Error("--save-at needs --keep-saves");
  if (samples_ && steps_) throw Error("--samples cannot go with --steps, which takes every tick");
  if (stride_ && (samples_ || steps_)) throw Error("--stride cannot go with --samples or --steps");
  if (only_samples_ && request.hash_ticks)
    throw Error("--only-samples cannot go with --hash-ticks");
  if (!other_config_.empty() && !other_seed_) throw Error("--other-config needs --other-game");

  if (only_samples_) request.hash_ticks.emplace();
  if (other_seed_) job.variation.other_game = OtherGame{*other_seed_, other_config_};
  request.sampling = AtCheckpoints{samples_, stride_};
  if (steps_) request.sampling = EveryStep{StepName::parse(state_after_)};
  if (all_states_) request.states = States::all;
  request.set_last_state(state_);
  for (const std::string& column : columns_) request.columns.emplace(column);
  if (!columns_.empty() && request.states == States::none && state_after_.empty()) {
    throw Error("--column needs --state, --all-states or --state-after");
  }
  std::vector<std::string> probe_names = probes_;
  if (probe_) probe_names.insert(probe_names.end(), {"fp-env", "finite", "invariants"});
  request.probes = choose_by_name(probes, probe_names, "probe");
  if (!keep_saves_.empty()) request.kept_saves = KeptSaves{keep_saves_, save_at_};
  if (!stepping_.empty()) request.stepping = SteppingRequest{stepping_};
  job.variation.disturbances = choose_by_name(disturbances, disturbances_, "disturbance");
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
      number_option("--stride", "N", "Or samples this many ticks apart", stride_),
      parsed_option("--hash-ticks", "TICKS",
                    "Hash just these between samples; or \"all\", with no bound on the bytes",
                    request.hash_ticks),
      flag("--only-samples", "Hash no tick between samples", only_samples_),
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
      list_option("--probe-with", "NAME", "One of the probes that verify uses", probes_),
      flag("--times", "Say where the time went", request.times),
      flag("--catch-up", "Compare advance() with single ticks", catch_up_),
      text_option("--load", "SAVE", "Start from this save, at its tick", request.start_save),
      text_option("--keep-saves", "FOLDER", "Leave a few saves there, for later use with --load",
                  keep_saves_),
      number_option("--save-at", "TICK", "With --keep-saves: leave just this tick's save",
                    save_at_),
      text_option("--stepper", "FOLDER", "Record machine code, as the search for an origin asks",
                  stepping_),
      timeout_option(request.timeout_seconds),
  };
}

Options TraceArguments::variation_options() {
  Variation& variation = job_.variation;
  RunOptions& run = variation.run;
  return {
      rate_option("--rate", run.rate),
      parsed_option("--bursts", "TICKS", "Run more frames after these, as in 1-32,400", run.bursts),
      parsed_option("--burst-rate", "RATE", "The step rate of those", run.burst_rate),
      parsed_option("--autosave", "TICKS", "Save after each of these, and play on", run.autosaves),
      parsed_option("--rollback", "TICKS", "Play wrong inputs after each of these, and roll back",
                    run.rollbacks),
      parsed_option("--reload", "TICKS", "Save and load again after each of these", run.reloads),
      number_option("--workers", "N", "Worker threads, if the simulation declares them",
                    run.workers),
      settings_option("--set", variation.settings),
      number_option("--earlier-runs", "N", "First replay this often unseen, in the same process",
                    variation.earlier_runs),
      parsed_option("--earlier-rate", "RATE", "The step rate of those runs",
                    variation.earlier_rate),
      parsed_option("--earlier-hashes", "TICKS", "Give the first one's hashes after these",
                    variation.earlier_hashes),
      number_option("--other-game", "SEED", "Before all else, play a short game with this seed",
                    other_seed_),
      text_option("--other-config", "LOG", "Give that game this log's config", other_config_),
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
