// The two recordings side by side: what in one is the same line, value or place as in the other.
#pragma once

#include <reprise/origin/line_match.hpp>

namespace reprise {

/// A value of each side, that should have been the same.
using ValuePair = BySide<Slice>;

/// Whether two such values are unlikely to be equal by chance.
bool is_long(std::uint64_t bits);

class Counterparts {
 public:
  Counterparts(const Recording& a, const Recording& b);

  const Recording& operator[](std::size_t side) const { return *sides_[side]; }
  const LineMatch& lines() const { return lines_; }
  /// The same compiler and flags built the code that ran, so what was not edited is alike.
  bool have_one_compiler() const { return have_one_compiler_; }

  /// Only where they have one compiler: whether the node's function has other machine code.
  bool is_in_changed_code(std::size_t side, NodeId id) const;
  /// Whether its source differs, unless one compiler has made the same code of its function.
  bool is_edited(std::size_t side, const CodeLine& line) const;
  bool may_have_changed(const std::string& function) const;
  /// Whether one instruction made both, in a function that is the same on both sides.
  bool have_one_instruction(BySide<NodeId> nodes) const;
  /// Whether the other side had this value too, anywhere, and it is too long for that to be chance.
  bool is_known_to_other_side(std::size_t side, Slice value) const;

  /// The same for nodes of the same line, called from the same line. Zero outside the game's code.
  std::uint64_t key(std::size_t side, NodeId id) const;
  /// How many nodes of this kind the side made at that line.
  std::size_t count(std::size_t side, std::uint64_t key, NodeKind kind) const;

  enum class Sameness { same, other, unknown };
  Sameness of_addresses(std::uint64_t a, std::uint64_t b) const;
  /// Two pointers count as equal unless they are known to point to different things.
  bool are_equal(ValuePair values) const;
  /// As are_equal has it, as far as one side can tell alone.
  std::uint64_t fingerprint(std::size_t side, Slice value) const;

 private:
  void learn_distances();

  BySide<const Recording*> sides_;
  bool have_one_compiler_;
  LineMatch lines_;
  BySide<std::unordered_map<std::uint64_t, std::size_t>> counts_;
  BySide<std::vector<bool>> changed_sites_;
  std::set<std::string> changed_functions_;  // With those that were inlined into them.
  mutable BySide<std::vector<std::uint64_t>> long_values_;  // Sorted, when first needed.
  // For each of a's mappings whose contents lie alike in b: its start, and how far they have moved.
  std::map<std::uint64_t, std::uint64_t> distances_;
};

}  // namespace reprise
