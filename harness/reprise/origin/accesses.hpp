// What the two sides' loads show: where they read, and whether anything had been written there.
#pragma once

#include <reprise/origin/expression.hpp>

namespace reprise {

/// Whether a side read memory that nothing wrote, and the other no value that the game stored.
bool reads_unset_memory(const Counterparts& sides, ValuePair values);

/// Of the numbers that went into two addresses, those that differ.
std::vector<ValuePair> differing_address_terms(const Counterparts& sides, ValuePair accesses,
                                               bool is_other_place);

/// A list's size is the distance between two pointers, and either may pass for equal by itself.
/// This gives the end pointers, if the expression is such a distance and it differs.
std::optional<ValuePair> differing_list_ends(const Counterparts& sides,
                                             const ExpressionDifference& difference);

}  // namespace reprise
