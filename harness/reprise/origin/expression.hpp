// Compares how the two sides worked out one value. Their instructions need not line up: each side's
// expression is unfolded, a source line at a time, until its inputs are ones that the other has
// too.
#pragma once

#include <reprise/origin/counterparts.hpp>

namespace reprise {

struct ExpressionDifference {
  /// Inputs that stand for the same thing, and already differ. If there are any, the rest is empty.
  std::vector<ValuePair> differing_inputs;

  /// Each side's operations and stores whose results the other side lacks, the last first.
  BySide<std::vector<NodeId>> steps;
  BySide<std::vector<Slice>> own_constants;  ///< Those that the other side lacks.
  BySide<std::vector<Slice>> shared_inputs;
  bool has_same_inputs = false;  ///< Or else the unfolding was given up.
};

ExpressionDifference compare_expressions(const Counterparts& sides, ValuePair results);

/// Those that differ, of two operations, stores or decisions. None if that takes more than a look.
std::vector<ValuePair> differing_inputs_of_one_instruction(const Counterparts& sides,
                                                           ValuePair made);

/// The inputs that stand for the same thing and differ, of two decisions or two addresses.
std::vector<ValuePair> differing_operands(const Counterparts& sides,
                                          const BySide<std::vector<Slice>>& operands);

}  // namespace reprise
