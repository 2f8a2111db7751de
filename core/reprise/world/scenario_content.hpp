// The parts of a scenario that hold goods, recipes, needs, techs and events.
#pragma once

#include <reprise/json/view.hpp>
#include <reprise/world/game_data.hpp>

#include <span>
#include <string_view>

namespace reprise::world {

struct ContentSection {
  std::string_view key;
  void (*read)(JsonView json, GameData& data);
};

/// In the order in which they must be read: the goods come first, since the others name them.
std::span<const ContentSection> content_sections();

}  // namespace reprise::world
