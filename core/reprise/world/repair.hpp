// Makes a loaded world ready to play. Safe on any state at all.
#pragma once

#include <reprise/world/world.hpp>

namespace reprise::world {

/// With no culture section, every pop has its rulers' culture.
void ensure_culture_state(World& world);

/// With no crisis section, there is no tension and no crisis.
void ensure_crisis_state(World& world);

/// Adds missing sections and rebuilds the indexes, unless the world is one that check_world refuses
/// for its structure.
void heal_world(World& world, const GameData& data);

}  // namespace reprise::world
