// Finds the values and the draws that differ in two recordings, which is where the trails start.
#pragma once

#include <reprise/origin/counterparts.hpp>

namespace reprise {

struct WrongMarks {
  /// The earliest to be stored first.
  std::vector<ValuePair> values;
  std::uint64_t column = 0;  ///< Of the first.
  bool differs = false;      ///< Perhaps only in the length of a list, with no value to follow.
  /// If it differs only in values that were passed over: Order::first_mark to reach them.
  std::optional<std::uint64_t> first_mark;
};

WrongMarks wrong_marks(const Counterparts& sides);

/// The first draws that differ in their call stack or their value; zero for a side with no more.
BySide<NodeId> first_wrong_draws(const Counterparts& sides);

/// The store that a marked value was last moved by; or else the load that found it unchanged.
Slice last_access(const Recording& recording, Slice value);

/// How an Order and a mark name a field.
std::uint64_t column_of(std::string_view path);

/// Where a save worked this byte out, or read it from the game. Zero if that was not recorded.
NodeId serializing_node(const Recording& recording, Slice byte);

}  // namespace reprise
