#include <reprise/run/request.hpp>

#include <reprise/base/format.hpp>

namespace reprise {

std::uint64_t timeout_with_steps(const Scope& scope) {
  constexpr std::uint64_t factor = 10;
  return std::min(scope.timeout_seconds.value_or(default_timeout_seconds), never / factor) * factor;
}

std::uint64_t seconds_to_answer(const Scope& scope) {
  constexpr std::uint64_t grace = 5;
  const std::uint64_t timeout = scope.timeout_seconds.value_or(default_timeout_seconds);
  return timeout == 0 ? 0 : std::max(timeout, timeout + grace);
}

void expect_every_option_used(const Variation& variation, const Scope& scope,
                              const Simulation& simulation) {
  const auto refuse_if = [](bool is_unused, const std::string& why) {
    if (is_unused) throw Error(why);
  };
  const auto lacks = [&](std::string_view option, std::string_view member) {
    return formatted("{} would change nothing: {} has no {}", option, simulation.name, member);
  };
  const RunOptions& run = variation.run;
  refuse_if(run.rate && !simulation.has_frame, lacks("a step rate", "frame"));
  refuse_if(run.workers && simulation.workers == 0, lacks("--workers", "workers"));
  refuse_if(scope.catch_up && !simulation.has_advance, lacks("--catch-up", "advance"));
  refuse_if(run.frame_ticks && !run.rate, "--frame-ticks needs --rate");
  refuse_if(variation.bot_seed && variation.bot_inputs.empty(), "--bot-seed needs --play");
  refuse_if(!scope.state_after.empty() && !scope.steps, "--state-after needs --steps");
  refuse_if(scope.save_at && scope.keep_saves.empty(), "--save-at needs --keep-saves");
  refuse_if(scope.samples && scope.steps,
            "--samples cannot go with --steps, which takes every tick");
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
      number_option("--earlier-runs", "N", "First replay this often unseen, in the same process",
                    variation.earlier_runs),
      list_option("--disturb", "KIND", "A disturbance that verify has prepared",
                  variation.disturbances),
      text_option("--play", "FILE", "Let the bot play, and write its inputs to this new file",
                  variation.bot_inputs),
      number_option("--bot-seed", "N", "With --play: the bot's seed (default: the log's)",
                    variation.bot_seed),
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
