// A line that may be the origin, and how good the evidence for it is.
#pragma once

#include <reprise/origin/expression.hpp>

namespace reprise {

/// From the weakest to the strongest.
enum class Grounds {
  reads_it,             ///< It read a value that was wrong before the step.
  nearby,               ///< The trail ends here, but the inputs could not be shown to be the same.
  in_changed_code,      ///< Likewise, but its function's machine code differs.
  edited_and_ran,       ///< Its source differs, and it ran.
  first_of_all,         ///< The runs first part here, whether or not that matters.
  same_inputs,          ///< It had the same inputs and another result, or only one side has it.
  edited_on_trail,      ///< Its source differs, and the wrong value went through it.
  edited_first_of_all,  ///< Its source differs, and the runs first part here.
  shows_the_cause,      ///< The same inputs, and the instruction shows why the result differs.
  edited_at_end,        ///< The trail ends here, and its source differs.
};

struct Suspect {
  Grounds grounds = Grounds::nearby;
  std::size_t side = 1;  ///< Whose line it is.
  SourceLine line;
  std::uint64_t line_id = 0;
  /// Both sides do arithmetic for this line, and for no other. An optimiser moves and merges the
  /// rest, such as loads and branches, so their lines can be a little off.
  bool is_sharp = false;
  BySide<std::optional<Operation>> operations;
  std::string cause;
  std::string variable;
};

inline constexpr const char* changed_constant = "a changed constant";

/// One suspect for each line that could be to blame, the likeliest first.
std::vector<Suspect> suspects_in(const Counterparts& sides, const ExpressionDifference& difference);

/// For these nodes, of which one may be zero. The line is the innermost that is edited, or else the
/// innermost. None outside the game's code.
std::optional<Suspect> suspect_at(const Counterparts& sides, BySide<NodeId> nodes, Grounds grounds,
                                  std::string cause = {});

/// The innermost line of the node's stack that is edited, or that the other side has no code for.
const CodeLine* edited_line_of(const Counterparts& sides, std::size_t side, NodeId id);
const CodeLine* unmatched_line_of(const Counterparts& sides, std::size_t side, NodeId id);

}  // namespace reprise
