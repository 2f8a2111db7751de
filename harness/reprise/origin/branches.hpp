// Why one side ran some code and the other did not: lines up the decisions that the two made, and
// finds where they part.
#pragma once

#include <reprise/origin/counterparts.hpp>

namespace reprise {

struct Fork {
  /// The first decisions or stores, at one line, that had different values. They are symptoms.
  std::optional<BySide<NodeId>> of_other_values;
  /// Or else decisions that had the same values, and may have gone different ways.
  std::optional<BySide<NodeId>> of_same_values;
  bool tests_differ = false;  ///< Those two ask different questions.
  bool ways_differ = false;   ///< They are followed by different lines.
  /// What each side did next; zero for nothing.
  BySide<NodeId> next{};
};

/// For the decisions that led `side` to make this node.
Fork fork_before(const Counterparts& sides, std::size_t side, NodeId id);

/// The first few differences of all, which may have nothing to do with any field.
std::vector<Fork> first_forks(const Counterparts& sides);

}  // namespace reprise
