// The one list of checks. Options, help, plans and reports all come from it, so a new check needs
// only its own file and its entry here.
#pragma once

#include <reprise/checks/check.hpp>

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace reprise {

const Check& run_check();
const Check& fp_env_check();
const Check& finite_check();
const Check& invariants_check();
const Check& heap_fill_check();
const Check& stack_fill_check();
const Check& heap_layout_check();
const Check& libm_check();
const Check& locale_check();
const Check& language_check();
const Check& listing_check();
const Check& clock_check();
const Check& repeat_check();
const Check& other_game_check();
const Check& observers_check();
const Check& local_settings_check();
const Check& rates_check();
const Check& workers_check();
const Check& autosave_check();
const Check& reload_check();
const Check& resume_check();
const Check& rollback_check();
const Check& catch_up_check();
const Check& golden_check();

/// Causes come before their likely effects, and this is the order of a report.
inline std::span<const Check* const> all_checks() {
  static const std::array table{
      &run_check(),             // The log replays to its end.
      &fp_env_check(),          // Rounding and subnormals keep their defaults.
      &finite_check(),          // No NaN reaches the state.
      &invariants_check(),      // The simulation's own check passes.
      &heap_fill_check(),       // No uninitialised heap memory is read.
      &stack_fill_check(),      // Nor any of the stack.
      &heap_layout_check(),     // No address matters.
      &libm_check(),            // No last bit of libm matters.
      &locale_check(),          // The locale and time zone do not matter.
      &language_check(),        // The player's language does not matter.
      &listing_check(),         // The order of a folder's listing does not matter.
      &clock_check(),           // Neither the date nor the machine's speed matters.
      &repeat_check(),          // A second run gives the same.
      &other_game_check(),      // Another game in the same process leaves nothing behind.
      &observers_check(),       // check, visit and series only read.
      &local_settings_check(),  // One player's own settings change nothing.
      &rates_check(),           // Frames change nothing.
      &workers_check(),         // The number of threads changes nothing.
      &autosave_check(),        // Saving changes nothing.
      &reload_check(),          // A save and load change nothing.
      &resume_check(),          // Nor does a load in a fresh process.
      &rollback_check(),        // Nor do wrong ticks that are rolled back.
      &catch_up_check(),        // advance(n) matches n ticks.
      &golden_check(),          // The result is the one on record.
  };
  return table;
}

std::vector<std::string_view> check_names();

/// For a name from an option or a result. Null if no check has it.
const Check* find_check(std::string_view name);

/// What `trace --disturb` and `trace --probe-with` may name.
Disturbances all_disturbances();
Probes all_probes();

/// Whether a project may accept its failure.
bool can_be_known(const Check& check);
std::vector<std::string_view> acceptable_check_names();

/// The known failures for the logs of a folder, as the options choose. Throws Error.
KnownFailures known_failures_in(const std::filesystem::path& folder,
                                const KnownFailuresChoice& choice);

}  // namespace reprise
