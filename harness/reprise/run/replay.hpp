// Reads a log into the form that the runner takes. One Replay can be run any number of times.
#pragma once

#include <reprise/formats/assets.hpp>
#include <reprise/formats/log.hpp>
#include <reprise/save/save_file.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/state/hash.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// A log made ready to run: its simulation found, its data files read and its inputs decoded.
struct Replay {
  struct Timing {
    std::uint64_t tick;
    std::uint32_t line;
  };

  std::filesystem::path path;
  const Simulation* simulation = nullptr;
  std::uint64_t seed = 0;
  Json config;
  Assets assets;
  std::optional<SaveFile> start;
  std::uint64_t last_tick = 0;
  bool was_cut = false;
  std::vector<Timing> timings;  ///< One for each input.
  std::unique_ptr<InputList> inputs;
  Hash contents{};  ///< Of the values read so far.

  /// A replay with no inputs yet, as if from a log at `path`. Throws Error.
  static Replay begin(const Simulation& simulation, const LogHeader& header,
                      const std::filesystem::path& path);

  /// Inputs must come in order of tick. Throws Error.
  void add_input(std::uint64_t tick, JsonView input);

  /// The tick before the first that runs: 0, or the save's.
  std::uint64_t first_tick() const { return start ? start->tick : 0; }

  /// Of the values, not the bytes, of the log and its data files.
  Hash digest() const { return chain(contents, Hash{last_tick}); }
};

/// Both throw Error.
Replay parse_replay(Simulations simulations, std::string_view text,
                    const std::filesystem::path& path);
Replay read_replay(Simulations simulations, const std::filesystem::path& path);

/// What to tell the user about a live log that a crash cut off.
std::string cut_log_notice(const Replay& replay);

/// Applies `--set` to the config of the log, or of the save that it starts from.
void change_config(Replay& replay, std::span<const std::string> settings);

}  // namespace reprise
