// What a build is asked for. A Variation says how to run the log, and a TraceRequest what to record
// of that run. Two sides of a comparison get the same request, and may have different variations.
// trace_arguments.hpp turns these into the `trace` command's options, and back.
#pragma once

#include <reprise/run/disturbance.hpp>
#include <reprise/run/probe.hpp>
#include <reprise/run/runner.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace reprise {

/// A short game that the bot plays in the process before anything else.
struct OtherGame {
  std::uint64_t seed = 0;
  std::string config_of;  ///< A log to take the config from; if empty, it has the defaults.
};

/// How the log is run.
struct Variation {
  RunOptions run;
  std::vector<std::string> settings;  ///< Changes to the config, as `--set` takes them.
  std::optional<OtherGame> other_game;
  std::optional<std::uint64_t> earlier_runs;  ///< Untraced replays to make first, in one process.
  std::optional<Rate> earlier_rate;           ///< Their step rate.
  std::optional<Ranges> earlier_hashes;       ///< The ticks at which the first of them is hashed.
  Disturbances disturbances;
  std::string bot_inputs;  ///< If set, the bot plays, and its inputs go to this new file.
  std::optional<std::uint64_t> bot_seed;  ///< By default the log's.
};

/// Sample evenly spaced ticks.
struct AtCheckpoints {
  std::optional<std::uint64_t> count;  ///< At most this many; by default as many as a golden has.
  std::optional<std::uint64_t> stride{};  ///< Or else this many ticks apart.
};

/// Sample every tick, with the draws and the changed fields of each step.
struct EveryStep {
  StepName state_after;  ///< If set, also give the state after this step of the last tick.
};

/// Which samples hold the state, and not only its hashes.
enum class States { none, last, all };

/// Saves to leave along the run, for a later request to start from.
struct KeptSaves {
  std::string folder;
  std::optional<std::uint64_t> only_tick;  ///< By default a few, as often as is cheap.
};

/// Record machine code, as run/stepping.hpp says.
struct SteppingRequest {
  std::string folder;
  bool fixes_addresses = true;  ///< For the process that is started; it is no argument of it.
};

inline constexpr std::uint64_t default_timeout_seconds = 30;

struct TraceRequest {
  std::optional<std::uint64_t> from;   ///< The first tick to sample; by default the run's first.
  std::optional<std::uint64_t> until;  ///< The last tick to run; by default the log's last.
  std::variant<AtCheckpoints, EveryStep> sampling;
  /// Also hashed between samples, into Sample::between. By default as many as Sampling allows.
  std::optional<Ranges> hash_ticks;
  States states = States::none;
  FieldPaths columns;  ///< If there are any, a state holds only these. See TraceEnd::state_bytes.
  bool series = false;
  bool times = false;  ///< Whether to fill in TraceEnd::times.
  Probes probes;
  std::string start_save;  ///< A save to start from, in place of the log's start.
  std::optional<KeptSaves> kept_saves;
  std::optional<std::uint64_t> timeout_seconds;  ///< For one tick; 0 for no limit.
  std::optional<SteppingRequest> stepping;

  bool has_steps() const { return std::holds_alternative<EveryStep>(sampling); }
  /// Turns the last sample's state on or off, unless every sample has one.
  void set_last_state(bool is_wanted) {
    if (states != States::all) states = is_wanted ? States::last : States::none;
  }
};

/// Compare advance(n) with n single ticks, over stretches of the log that have no input.
struct CatchUpRequest {
  bool every_stretch = false;  ///< By default only the longest few.
};

/// All that one `trace` process does: a traced run, and then any catch-up.
struct TraceJob {
  Variation variation;
  TraceRequest request;
  std::optional<CatchUpRequest> catch_up;
};

/// The time-out to use with EveryStep, since a hash after each system makes a tick much longer.
std::uint64_t timeout_with_steps(const TraceRequest& request);

/// How long a replay may take to print its first line. A long log takes a while to read.
std::uint64_t seconds_to_answer(const TraceRequest& request);

/// Throws Error if a part of the job would have no effect, as a step rate has with no frame.
void expect_applicable(const TraceJob& job, const Simulation& simulation);

}  // namespace reprise
