#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/idle/state.hpp>

namespace reprise::idle {

/// Now and then, something that a player might do. Over an hour of play it uses every input.
std::optional<IdleInput> choose_input(const Game& game, const IdleState& state, Rng& rng);

}  // namespace reprise::idle
