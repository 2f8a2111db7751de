// What a build is asked to trace. These are the options of the `trace` command.
#pragma once

#include <reprise/run/option.hpp>
#include <reprise/run/runner.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// How the log is run: what may differ between the two sides of a comparison.
struct Variation {
  RunOptions run;
  std::vector<std::string> settings;
  std::optional<std::uint64_t> earlier_runs;
  std::vector<std::string> disturbances;
  std::string bot_inputs;
  std::optional<std::uint64_t> bot_seed;
};

/// What is looked at: the same for both sides.
struct Scope {
  std::optional<std::uint64_t> from;
  std::optional<std::uint64_t> until;
  std::optional<std::uint64_t> samples;
  std::optional<Ranges> hash_ticks;
  bool steps = false;
  bool state = false;
  bool all_states = false;
  std::string state_after;
  bool series = false;
  bool probe = false;
  bool catch_up = false;
  std::string load;
  std::string keep_saves;
  std::optional<std::uint64_t> save_at;
  std::optional<std::uint64_t> timeout_seconds;
};

inline constexpr std::uint64_t default_timeout_seconds = 30;

/// For a look that hashes the state after each system, which makes a tick that much longer.
std::uint64_t timeout_with_steps(const Scope& scope);

/// How long a replay may take to print its first line. A long log takes a while to read.
std::uint64_t seconds_to_answer(const Scope& scope);

/// Throws Error if an option would have no effect, with these others or on this simulation.
void expect_every_option_used(const Variation& variation, const Scope& scope,
                              const Simulation& simulation);

Option rate_option(std::string name, std::optional<Rate>& rate);
Option settings_option(std::string name, std::vector<std::string>& settings);
Option timeout_option(std::optional<std::uint64_t>& seconds);

Options options_of(Variation& variation);
Options options_of(Scope& scope);

}  // namespace reprise
