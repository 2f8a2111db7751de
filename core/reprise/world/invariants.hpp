// What must hold between any two days. Safe on any state at all, and a state that passes can be
// played on.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/world/world.hpp>

namespace reprise::world {

/// Every column has its length, every index is valid, and every number is finite and in its range.
Violation check_structure(const World& world, const GameData& data);

/// The structure, and then the books: money, goods and people are all accounted for.
Violation check_world(const World& world, const GameData& data);

}  // namespace reprise::world
