// Yearly: adds a line to the chronicle, and drops the oldest once it is full.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/calendar.hpp>
#include <reprise/world/society.hpp>

#include <algorithm>

namespace reprise::world {

void run_chronicle(World& world, const GameData& /*data*/, Rng& /*rng*/) {
  const auto foremost =
      std::min_element(world.nations.begin(), world.nations.end(),
                       [](const Nation& a, const Nation& b) { return a.rank < b.rank; });
  if (world.chronicle.size() >= balance::chronicle_years) {
    world.chronicle.erase(world.chronicle.begin());
  }
  world.chronicle.push_back({day_to_date(world.day).year - 1, count_people(world),
                             static_cast<NationId>(foremost - world.nations.begin()),
                             world.tally.wars_begun, world.tally.rebellions});
}

}  // namespace reprise::world
