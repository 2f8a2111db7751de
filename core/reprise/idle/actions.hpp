// What the player's inputs do. Each throws Error to refuse, and may by then have changed the state.
#pragma once

#include <reprise/idle/state.hpp>

namespace reprise::idle {

/// Sets the stocks, the shop and the lamps as they are at the start of a game.
void start_afresh(const Game& game, IdleState& state);

/// How many of shop item number `item` the player can pay for, and has room for.
std::uint64_t affordable(const Game& game, const IdleState& state, std::size_t item);

/// What a prestige would earn now.
double prestige_gain(const Game& game, const IdleState& state);

void act(const Game& game, IdleState& state, const Buy& buy);
void act(const Game& game, IdleState& state, const Relight& relight);
void act(const Game& game, IdleState& state, const Prestige& prestige);

}  // namespace reprise::idle
