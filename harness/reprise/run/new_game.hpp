// Making a new log, as `record` and `sweep` do. The game runs in a process of its own, so that a
// crash or a hang still leaves the inputs up to it.
#pragma once

#include <reprise/formats/log.hpp>
#include <reprise/run/program.hpp>

namespace reprise {

/// A game to play, as the first line of its log describes it.
struct NewGame {
  LogHeader header;
  std::filesystem::path folder;  ///< What the header's paths are relative to.
  std::string name;              ///< What an error calls the log.
  std::optional<std::uint64_t> bot_seed{};
  std::optional<std::uint64_t> timeout_seconds{};
};

/// What the bot did, and what came of it.
struct PlayedGame {
  std::string inputs;  ///< The log's lines after the first.
  Trace trace;
};

/// Plays the header's ticks, with the simulation's bot if it has one. Throws Error for a config or
/// a save that is refused. Safe from any thread.
PlayedGame play_new_game(const Program& program, const NewGame& game);

}  // namespace reprise
