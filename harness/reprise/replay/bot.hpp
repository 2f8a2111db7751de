#pragma once

#include <reprise/replay/runner.hpp>

namespace reprise {

/// Plays `replay` with its simulation's bot, adding each input to it and passing it to `on_input`
/// before it applies. The bot's generator is its own, seeded from `seed`.
std::optional<RunFailure> play_with_bot(
    Replay& replay, std::uint64_t seed,
    FunctionRef<void(std::uint64_t tick, const Json& input)> on_input);

}  // namespace reprise
