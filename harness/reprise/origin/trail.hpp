// Follows wrong values back through a step, on both sides at once, to where they begin.
#pragma once

#include <reprise/origin/suspect.hpp>

namespace reprise {

/// Memory that already differed when the recording began.
struct Lead {
  BySide<execution::Location> locations;
  BySide<std::uint64_t> values;
  std::string variable;  ///< If it is a global.
  std::optional<Suspect> reader;
};

struct Trails {
  std::vector<Suspect> suspects;
  std::vector<Lead> leads;
};

struct TrailStarts {
  std::vector<ValuePair> values;
  BySide<NodeId> draws{};  ///< The first that differ; zero for a side that has no more.
};

Trails follow_trails(const Counterparts& sides, const TrailStarts& starts);

/// The cause that is given where a value came from memory that had never been written.
inline constexpr const char* unset_memory_cause = "a read of memory that nothing wrote";

}  // namespace reprise
