// Reads scenarios. docs/world.md has the format.
#pragma once

#include <reprise/json/view.hpp>
#include <reprise/world/game_data.hpp>

#include <cstdint>
#include <string_view>

namespace reprise::world {

namespace scenario_limits {
inline constexpr std::uint32_t nations = 2'000;
inline constexpr std::uint32_t provinces = 20'000;
/// Goods, recipes, techs and events.
inline constexpr std::uint32_t list_entries = 250;
/// A recipe's inputs, a basket's goods, an event's triggers and choices.
inline constexpr std::uint32_t parts = 8;
inline constexpr std::uint32_t name_bytes = 64;
/// Prices, quantities and costs.
inline constexpr double least_amount = 0.001;
inline constexpr double most_amount = 1e6;
/// What a recipe makes or uses of one good, at its base price.
inline constexpr double batch_value = 1e5;
}  // namespace scenario_limits

/// "small", "standard" or "large". Throws Error for any other name.
const GameData& built_in_scenario(std::string_view name);

/// A built-in scenario's name, or an object that changes parts of one. Throws Error with the file,
/// line and path of the first fault.
GameData read_scenario(JsonView scenario);

/// Whether a file is meant as a scenario, valid or not.
bool looks_like_scenario(const Json& file);

}  // namespace reprise::world
