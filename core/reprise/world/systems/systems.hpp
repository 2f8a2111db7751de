// Every system has the same signature, whether or not it draws. day_loop.cpp has their order.
#pragma once

#include <reprise/world/world.hpp>

namespace reprise::world {

void run_market_guard(World& world, const GameData& data, Rng& rng);
void run_war(World& world, const GameData& data, Rng& rng);

void run_begin_market_week(World& world, const GameData& data, Rng& rng);
void run_production(World& world, const GameData& data, Rng& rng);
void run_purchases(World& world, const GameData& data, Rng& rng);
void run_stockpile_orders(World& world, const GameData& data, Rng& rng);
void run_settlement(World& world, const GameData& data, Rng& rng);
void run_prices(World& world, const GameData& data, Rng& rng);

void run_budget(World& world, const GameData& data, Rng& rng);
void run_population(World& world, const GameData& data, Rng& rng);
void run_culture(World& world, const GameData& data, Rng& rng);
void run_politics(World& world, const GameData& data, Rng& rng);
void run_research(World& world, const GameData& data, Rng& rng);
void run_diplomacy(World& world, const GameData& data, Rng& rng);
void run_crisis(World& world, const GameData& data, Rng& rng);
void run_events(World& world, const GameData& data, Rng& rng);
void run_ai(World& world, const GameData& data, Rng& rng);

void run_chronicle(World& world, const GameData& data, Rng& rng);

// The last steps of politics, in the order in which they must run.
void apply_suppression(World& world);
void measure_unrest(World& world);

}  // namespace reprise::world
