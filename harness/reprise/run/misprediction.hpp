// The ticks that a rollback game plays on inputs that turn out to be wrong.
#pragma once

#include <reprise/run/replay.hpp>

#include <cstdint>

namespace reprise {

/// Plays the simulation's `rollback_ticks` ticks after `tick`, or as many as the log has left. They
/// get no inputs, the bot's, or inputs from elsewhere in the log; the seed and `tick` decide which.
/// `before_tick` is called before each.
void play_mispredicted(const Replay& replay, Instance& game, std::uint64_t tick,
                       FunctionRef<void()> before_tick);

}  // namespace reprise
