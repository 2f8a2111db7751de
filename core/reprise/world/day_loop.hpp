#pragma once

#include <reprise/base/tick.hpp>
#include <reprise/world/world.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace reprise::world {

enum class Cadence : std::uint8_t { daily, weekly, monthly, yearly };

struct System {
  std::string_view name;
  Cadence cadence;
  void (*run)(World& world, const GameData& data, Rng& rng);
};

/// The built-in systems, in the order in which they run.
std::span<const System> system_table();

/// Systems in an order that keeps the constraints stated beside the table.
class Schedule {
 public:
  /// Throws Error, with the constraint's reason, for an order that breaks one.
  explicit Schedule(std::span<const System> systems);

  /// Takes any order, so that a test can show what a wrong one does.
  static Schedule unchecked(std::span<const System> systems);
  static const Schedule& built_in();

  std::span<const System> due(Cadence cadence) const { return by_cadence_[index_of(cadence)]; }

 private:
  Schedule() = default;

  std::array<std::vector<System>, 4> by_cadence_;
};

/// Moves to the next day, and runs the systems that are due on it.
void advance_day(World& world, const GameData& data);
void advance_day(World& world, const GameData& data, Tick& tick,
                 const Schedule& schedule = Schedule::built_in());

}  // namespace reprise::world
