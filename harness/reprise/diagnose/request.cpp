#include <reprise/diagnose/request.hpp>

#include <reprise/base/format.hpp>

namespace reprise {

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

Options options_of(Variation& variation) {
  RunOptions& run = variation.run;
  return {
      rate_option("--rate", run.rate),
      parsed_option("--frame-ticks", "TICKS", "Run frames only after these, as in 1-32,400",
                    run.frame_ticks),
      parsed_option("--reload", "TICKS", "Save and load again after each of these", run.reloads),
      number_option("--workers", "N", "Worker threads, if the simulation declares them",
                    run.workers),
      settings_option("--set", variation.settings),
      flag("--second-run", "Replay once unseen first, in the same process", variation.second_run),
      list_option("--disturb", "KIND", "A disturbance that verify has prepared",
                  variation.disturbances),
  };
}

Options options_of(Scope& scope) {
  return {
      number_option("--from", "TICK", "The first tick to sample", scope.from),
      number_option("--until", "TICK", "The last tick to run and sample", scope.until),
      number_option("--samples", "N", "At most this many evenly spaced samples (default 128)",
                    scope.samples),
      parsed_option("--hash-ticks", "TICKS", "Also hash these between samples; or \"all\"",
                    scope.hash_ticks),
      flag("--steps", "Sample every tick, with each system's draws and changed fields",
           scope.steps),
      flag("--state", "Give the whole state in the last sample", scope.state),
      flag("--all-states", "Give the whole state in every sample", scope.all_states),
      text_option("--state-after", "SYSTEM",
                  "With --steps: give the state after this system in "
                  "the last tick",
                  scope.state_after),
      flag("--series", "Give the simulation's series in every sample", scope.series),
      flag("--probe", "Check for NaN, broken invariants and a changed floating-point environment",
           scope.probe),
      flag("--catch-up", "Compare advance() with single ticks", scope.catch_up),
      text_option("--load", "SAVE", "Start from this save, at its tick", scope.load),
      text_option("--keep-saves", "FOLDER", "Leave a few saves there, for later use with --load",
                  scope.keep_saves),
      number_option("--save-at", "TICK", "With --keep-saves: leave just this tick's save",
                    scope.save_at),
      timeout_option(scope.timeout_seconds),
  };
}

}  // namespace reprise
