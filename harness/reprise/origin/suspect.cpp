#include <reprise/origin/suspect.hpp>

#include <reprise/base/format.hpp>
#include <reprise/origin/operation.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

using execution::Arithmetic;

// A line further out than this is only where the step was called from.
constexpr std::size_t frames_searched = 4;

template <class Test>
const CodeLine* innermost_line(const Counterparts& sides, std::size_t side, NodeId id, Test test) {
  CodeStack stack = sides[side].stack_of(id, frames_searched);
  stack.resize(std::min(stack.size(), frames_searched));
  const auto found = std::ranges::find_if(stack, [&](const CodeLine* line) { return test(*line); });
  return found != stack.end() ? *found : nullptr;
}

void set_line(Suspect& suspect, const Counterparts& sides, std::size_t side, const CodeLine& line) {
  suspect.side = side;
  suspect.line = line.place;
  if (const auto in_b = side == 0 ? sides.lines().in_b(line.place) : std::nullopt) {
    suspect.side = 1;
    suspect.line = *in_b;
  }
  suspect.line_id = sides.lines().facts(side, line).id;
}

class ExpressionJudge {
 public:
  ExpressionJudge(const Counterparts& sides, const ExpressionDifference& difference)
      : sides_(sides), difference_(difference) {}

  std::vector<Suspect> run() {
    for (const std::size_t side : {0U, 1U}) shown_[side] = first_step(side);
    const bool shows_the_cause = find_cause() && difference_.has_same_inputs;
    if (add_each(edited_line_of, Grounds::edited_at_end)) {
      const CodeLine* first = shown_[1] != 0 ? sides_[1].lines_of(shown_[1])[0] : nullptr;
      found_[0].is_sharp =
          first != nullptr && sides_.lines().facts(1, *first).id == found_[0].line_id &&
          grounds_of_steps() == Grounds::same_inputs && is_arithmetic(0) && is_arithmetic(1);
      return found_;
    }
    if (shows_the_cause) {
      add(cause_side_, sides_[cause_side_].lines_of(shown_[cause_side_])[0],
          Grounds::shows_the_cause);
      return found_;
    }
    const Grounds grounds = grounds_of_steps();
    if (sides_.have_one_compiler()) add_each(unmatched_line_of, grounds);
    add(1, line_of_passed_constant(), grounds);
    const bool is_one_constant = !found_.empty() && cause_ == changed_constant;
    if (!is_one_constant) add(shown_[1] == 0 ? 0 : 1, line_of_first_steps(), grounds);
    for (const std::size_t side : {1U, 0U}) {
      std::vector<NodeId> steps = difference_.steps[side];
      std::ranges::sort(steps);
      for (const NodeId id : steps) {
        if (!is_one_constant && is_peculiar(side, id))
          add(side, sides_[side].lines_of(id)[0], std::min(grounds, Grounds::in_changed_code));
      }
    }
    if (found_.size() == 1) found_[0].is_sharp = is_arithmetic(0) && is_arithmetic(1);
    return found_;
  }

 private:
  bool is_arithmetic(std::size_t side) const {
    const Recording& recording = sides_[side];
    const auto is_other = [&](NodeId id) {
      return recording[id].kind == NodeKind::decision ||
             recording.is_pointer(recording.whole(id)) || recording.is_counter(recording.whole(id));
    };
    return shown_[side] != 0 && recording[shown_[side]].kind == NodeKind::operation &&
           std::ranges::none_of(difference_.steps[side], is_other);
  }

  // Not under the line that is already suspected, and not what both sides do alike with a result.
  bool is_peculiar(std::size_t side, NodeId id) const {
    if (found_.empty()) return true;
    const auto is_suspected = [&](const CodeLine& line) {
      return sides_.lines().facts(side, line).id == found_[0].line_id;
    };
    const auto is_alike = [&](NodeId other) {
      return sides_.key(1 - side, other) == sides_.key(side, id) &&
             sides_[1 - side].site_of(other).mnemonic == sides_[side].site_of(id).mnemonic;
    };
    return sides_[side][id].kind != NodeKind::store &&
           innermost_line(sides_, side, id, is_suspected) == nullptr &&
           std::ranges::none_of(difference_.steps[1 - side], is_alike);
  }

  Grounds grounds_of_steps() const {
    bool is_changed = false;
    bool are_results_new = true;
    for (const std::size_t side : {0U, 1U}) {
      const std::vector<NodeId>& steps = difference_.steps[side];
      for (const NodeId id : steps) is_changed |= sides_.is_in_changed_code(side, id);
      for (const Slice each : difference_.own_constants[side])
        is_changed |= sides_.is_in_changed_code(side, each.node);
      are_results_new &=
          !steps.empty() && (sides_.have_one_compiler() ||
                             !sides_.is_known_to_other_side(side, sides_[side].whole(steps[0])));
    }
    // Otherwise the two values were not the same thing after all.
    if (sides_.have_one_compiler() ? !is_changed : !are_results_new) return Grounds::nearby;
    if (difference_.has_same_inputs) return Grounds::same_inputs;
    return is_changed ? Grounds::in_changed_code : Grounds::nearby;
  }

  // The earliest that differs has only shared inputs.
  NodeId first_step(std::size_t side) const {
    const std::vector<NodeId>& steps = difference_.steps[side];
    if (steps.empty()) return 0;
    if (sides_.have_one_compiler() && steps.size() == 1) return steps[0];
    return std::ranges::min(steps);
  }

  // The operation that stands for the other side's, as the sum does for a fused multiply-add.
  NodeId nearest_step(std::size_t side, std::uint64_t value) const {
    NodeId nearest = shown_[side];
    const auto distance = [&](NodeId id) {
      return std::max(sides_[side][id].value, value) - std::min(sides_[side][id].value, value);
    };
    for (const NodeId id : difference_.steps[side]) {
      if (sides_[side][id].kind == NodeKind::operation && distance(id) <= distance(nearest))
        nearest = id;
    }
    return nearest;
  }

  template <class Test>
  bool show_step(Test test) {
    for (const std::size_t side : {1U, 0U}) {
      for (const NodeId id : difference_.steps[side]) {
        if (!test(side, id)) continue;
        cause_side_ = side;
        shown_[side] = id;
        if (!sides_[side].is_in_a_library(id))
          shown_[1 - side] = nearest_step(1 - side, sides_[side][id].value);
        return true;
      }
    }
    return false;
  }

  bool has_step(std::size_t side, Arithmetic arithmetic) const {
    return std::ranges::any_of(difference_.steps[side], [&](NodeId id) {
      return sides_[side].site_of(id).arithmetic == arithmetic;
    });
  }

  bool is_cast_out_of_range(std::size_t side, NodeId id) const {
    const Recording& recording = sides_[side];
    if (recording.site_of(id).arithmetic != Arithmetic::to_integer) return false;
    const double limit = std::ldexp(1.0, 8 * recording[id].size - 1);
    return !(std::abs(real_in(recording, recording[id].inputs[0])) < limit);
  }

  // Says whether the cause explains the difference by itself.
  bool find_cause() {
    const auto is_in_a_call = [&](std::size_t side, NodeId id) {
      return sides_[side][id].kind == NodeKind::operation &&
             !sides_[side].library_call_of(id).empty();
    };
    if (show_step(is_in_a_call)) {
      cause_ = "a call to " + sides_[cause_side_].library_call_of(shown_[cause_side_]);
      return true;
    }
    const auto is_on_one_side = [&](Arithmetic arithmetic) {
      return show_step([&](std::size_t side, NodeId id) {
        return sides_[side].site_of(id).arithmetic == arithmetic && !has_step(1 - side, arithmetic);
      });
    };
    const bool is_fused = is_on_one_side(Arithmetic::fused);
    if (is_fused || is_on_one_side(Arithmetic::estimate)) {
      cause_ =
          formatted("{} in {}", is_fused ? "a fused multiply-add" : "an approximate reciprocal",
                    cause_side_ == 0 ? 'a' : 'b');
      return true;
    }
    if (show_step([&](std::size_t side, NodeId id) { return is_cast_out_of_range(side, id); })) {
      cause_ = "a cast out of range";
      return true;
    }
    const auto is_a_pointer = [&](Slice each) { return sides_[1].is_pointer(each); };
    if (difference_.has_same_inputs && difference_.own_constants[1].empty() &&
        difference_.shared_inputs[1].size() == 1 && is_a_pointer(difference_.shared_inputs[1][0]) &&
        !difference_.steps[1].empty() && !is_a_pointer(sides_[1].whole(difference_.steps[1][0]))) {
      cause_ = "an address that is used as a number";
    }
    const auto& constants = difference_.own_constants;
    const auto is_of_an_address = [&](NodeId id) {
      return sides_[1].is_pointer(sides_[1].whole(id));
    };
    if (difference_.has_same_inputs && !constants[0].empty() && !constants[1].empty() &&
        std::ranges::none_of(difference_.steps[1], is_of_an_address) &&
        (sides_.have_one_compiler() ||
         difference_.steps[0].size() == difference_.steps[1].size())) {
      cause_ = changed_constant;
    }
    return false;
  }

  template <class LineOf>
  bool add_each(LineOf line_of, Grounds grounds) {
    for (const std::size_t side : {1U, 0U}) {
      for (const NodeId id : difference_.steps[side]) add(side, line_of(sides_, side, id), grounds);
      // A constant may be loaded far from its use, so its line counts only if nothing else does.
      for (const Slice each : difference_.own_constants[side]) {
        if (found_.empty()) add(side, line_of(sides_, side, each.node), grounds);
      }
    }
    return !found_.empty();
  }

  // A constant that a caller passes in is the caller's.
  const CodeLine* line_of_passed_constant() const {
    const auto& constants = difference_.own_constants;
    if (constants[0].size() != 1 || constants[1].size() != 1) return nullptr;
    const Recording& b = sides_[1];
    const CodeLine* line = b.lines_of(constants[1][0].node)[0];
    if (shown_[1] == 0 || line == nullptr) return line;
    const CodeLine* user = b.lines_of(shown_[1])[0];
    return user != nullptr &&
                   (user->place.function != line->place.function ||
                    b[shown_[1]].kind == NodeKind::store) &&
                   sides_.key(0, constants[0][0].node) == sides_.key(1, constants[1][0].node)
               ? line
               : nullptr;
  }

  // Where both first steps are, or where two inlined helpers were called. If only one side has
  // steps, their one line.
  const CodeLine* line_of_first_steps() const {
    if (shown_[0] == 0 || shown_[1] == 0) {
      const std::size_t side = shown_[1] != 0 ? 1 : 0;
      const auto is_of_the_line = [&](NodeId id) {
        return sides_[side][id].kind == NodeKind::store ||
               sides_.key(side, id) == sides_.key(side, shown_[side]);
      };
      return shown_[side] != 0 && std::ranges::all_of(difference_.steps[side], is_of_the_line)
                 ? sides_[side].lines_of(shown_[side])[0]
                 : nullptr;
    }
    const CodeStack in_a = sides_[0].stack_of(shown_[0]);
    const CodeStack in_b = sides_[1].stack_of(shown_[1]);
    for (std::size_t j = 0; j < in_b.size() && (j == 0 || in_b[j - 1]->place.is_inlined); ++j) {
      for (std::size_t i = 0; i < in_a.size() && (i == 0 || in_a[i - 1]->place.is_inlined); ++i) {
        if (sides_.lines().facts(0, *in_a[i]).id != sides_.lines().facts(1, *in_b[j]).id) continue;
        // Two lines of one helper share only its caller, which is not to blame.
        const bool is_one_helper =
            i > 0 && j > 0 && in_a[i - 1]->place.function == in_b[j - 1]->place.function;
        return is_one_helper ? nullptr : in_b[j];
      }
    }
    return nullptr;
  }

  void add(std::size_t side, const CodeLine* line, Grounds grounds) {
    if (line == nullptr) return;
    Suspect suspect{.grounds = grounds, .cause = cause_};
    set_line(suspect, sides_, side, *line);
    if (cause_.empty() && sides_.lines().facts(side, *line).has_other_number)
      suspect.cause = changed_constant;
    if (std::ranges::count(found_, suspect.line_id, &Suspect::line_id) > 0) return;
    for (const std::size_t each : {0U, 1U}) {
      if (shown_[each] != 0)
        suspect.operations[each] = operation_in(sides_[each], shown_[each], difference_.steps[each],
                                                difference_.shared_inputs[each]);
    }
    found_.push_back(std::move(suspect));
  }

  const Counterparts& sides_;
  const ExpressionDifference& difference_;
  BySide<NodeId> shown_{};
  std::string cause_;
  std::size_t cause_side_ = 1;
  std::vector<Suspect> found_;
};

}  // namespace

std::vector<Suspect> suspects_in(const Counterparts& sides,
                                 const ExpressionDifference& difference) {
  return ExpressionJudge(sides, difference).run();
}

std::optional<Suspect> suspect_at(const Counterparts& sides, BySide<NodeId> nodes, Grounds grounds,
                                  std::string cause) {
  Suspect suspect{.grounds = grounds, .cause = std::move(cause)};
  bool is_edited = false;
  for (const std::size_t side : {0U, 1U}) {
    if (nodes[side] == 0) continue;
    suspect.operations[side] = operation_of(sides[side], nodes[side]);
    const CodeLine* edited = edited_line_of(sides, side, nodes[side]);
    const CodeLine* line = edited != nullptr ? edited : sides[side].lines_of(nodes[side])[0];
    if (line != nullptr && (edited != nullptr || !is_edited)) set_line(suspect, sides, side, *line);
    is_edited |= edited != nullptr;
  }
  if (suspect.line.file.empty()) return std::nullopt;
  if (is_edited && grounds != Grounds::edited_and_ran) {
    const bool ends_the_trail = grounds != Grounds::edited_on_trail && grounds != Grounds::reads_it;
    suspect.grounds = ends_the_trail ? Grounds::edited_at_end : Grounds::edited_on_trail;
  }
  return suspect;
}

const CodeLine* edited_line_of(const Counterparts& sides, std::size_t side, NodeId id) {
  if (sides.lines().edits().empty()) return nullptr;
  return innermost_line(sides, side, id,
                        [&](const CodeLine& line) { return sides.is_edited(side, line); });
}

const CodeLine* unmatched_line_of(const Counterparts& sides, std::size_t side, NodeId id) {
  return innermost_line(sides, side, id, [&](const CodeLine& line) {
    return sides.lines().facts(side, line).is_unmatched;
  });
}

}  // namespace reprise
