#include <reprise/origin/trail.hpp>

#include <reprise/origin/accesses.hpp>
#include <reprise/origin/branches.hpp>

#include <algorithm>
#include <bit>

namespace reprise {
namespace {

using Sameness = Counterparts::Sameness;

constexpr std::size_t most_pairs = 100'000;
constexpr std::size_t most_ends = 200;
constexpr std::size_t most_forks = 24;
constexpr std::size_t most_leads = 4;

BySide<NodeId> on_one_side(std::size_t side, NodeId id) {
  BySide<NodeId> nodes{};
  nodes[side] = id;
  return nodes;
}

class Follower {
 public:
  explicit Follower(const Counterparts& sides) : sides_(sides) {}

  Trails run(const TrailStarts& starts) {
    follow_draws(starts.draws);
    if (sides_.have_one_compiler()) follow_first_forks();
    follow_all();
    for (const ValuePair pair : starts.values) add(pair);
    follow_all();
    while (!is_settled() && !recounts_.empty() && forks_ < most_forks) {
      const ValuePair pair = recounts_.back();
      recounts_.pop_back();
      for (const std::size_t side : {0U, 1U}) follow_fork_before(side, pair[side].node);
      follow_all();
    }
    if (!is_settled()) add_edits_that_ran();
    return std::move(trails_);
  }

 private:
  bool is_settled() const { return best_ >= Grounds::shows_the_cause; }

  // With one compiler, code that is the same on both sides cannot be to blame.
  Grounds grounds_at(BySide<NodeId> nodes, bool has_same_inputs) const {
    const bool is_changed =
        sides_.is_in_changed_code(0, nodes[0]) || sides_.is_in_changed_code(1, nodes[1]);
    if (!is_changed) return Grounds::nearby;
    return has_same_inputs ? Grounds::same_inputs : Grounds::in_changed_code;
  }

  void add(ValuePair pair) {
    for (const std::size_t side : {0U, 1U}) pair[side] = sides_[side].without_widening(pair[side]);
    const auto key =
        std::pair{std::bit_cast<std::uint32_t>(pair[1]), std::bit_cast<std::uint32_t>(pair[0])};
    if (seen_.insert(key).second) pending_.emplace(NodeId{pair[1].node}, pair);
  }

  void add(std::optional<Suspect> suspect) {
    if (!suspect) return;
    // What is found so counts as proved only if a field or a draw leads there too.
    if (is_unrelated_ && suspect->grounds >= Grounds::same_inputs) {
      suspect->grounds = suspect->grounds >= Grounds::edited_on_trail &&
                                 suspect->grounds != Grounds::shows_the_cause
                             ? Grounds::edited_first_of_all
                             : Grounds::first_of_all;
    }
    best_ = std::max(best_, suspect->grounds);
    trails_.suspects.push_back(std::move(*suspect));
  }

  // The earliest first, since that is nearest to the origin.
  void follow_all() {
    for (ends_ = 0;
         !pending_.empty() && !is_settled() && ends_ < most_ends && seen_.size() < most_pairs;) {
      const ValuePair pair = pending_.begin()->second;
      pending_.erase(pending_.begin());
      follow(pair);
    }
    pending_.clear();
  }

  void follow(ValuePair pair) {
    note_edits(pair);
    if (ends_in_unset_memory(pair)) return;
    const BySide<bool> is_load{sides_[0][pair[0]].kind == NodeKind::load,
                               sides_[1][pair[1]].kind == NodeKind::load};
    const bool are_constants = sides_[0].is_constant(pair[0]) && sides_[1].is_constant(pair[1]);
    if (is_load[0] && is_load[1] && !are_constants && !follow_loads(pair)) return;
    ValuePair stored = pair;
    for (const std::size_t side : {0U, 1U}) {
      if (is_load[side] && sides_[side].data_of(pair[side]))
        stored[side] = sides_[side].data_of(pair[side]);
    }
    if (stored != pair) return add(stored);

    note_recount(pair);
    const std::vector<ValuePair> plain = differing_inputs_of_one_instruction(sides_, pair);
    for (const ValuePair inputs : plain) add(inputs);
    if (!plain.empty()) return;
    const ExpressionDifference difference = compare_expressions(sides_, pair);
    for (const ValuePair inputs : difference.differing_inputs) add(inputs);
    if (!difference.differing_inputs.empty()) return;
    if (const std::optional<ValuePair> ends = differing_list_ends(sides_, difference))
      return add(*ends);
    conclude(difference);
  }

  void note_edits(ValuePair pair) {
    for (const std::size_t side : {0U, 1U}) {
      if (meets_new_edit(side, pair[side].node))
        add(suspect_at(sides_, {pair[0].node, pair[1].node}, Grounds::edited_on_trail));
    }
  }

  bool meets_new_edit(std::size_t side, NodeId id) {
    const CodeLine* line = edited_line_of(sides_, side, id);
    return line != nullptr && edits_met_.insert(sides_.lines().facts(side, *line).id).second;
  }

  // A line that one side ran more often may give values that only seem to pair off.
  void note_recount(ValuePair pair) {
    for (const std::size_t side : {0U, 1U}) {
      const std::uint64_t key = sides_.key(side, pair[side].node);
      const NodeKind kind = sides_[side][pair[side]].kind;
      if (sides_.count(0, key, kind) != sides_.count(1, key, kind) && recounted_.insert(key).second)
        recounts_.push_back(pair);
    }
  }

  bool ends_in_unset_memory(ValuePair pair) {
    if (!reads_unset_memory(sides_, pair)) return false;
    const std::optional<Suspect> suspect = suspect_at(sides_, {pair[0].node, pair[1].node},
                                                      Grounds::shows_the_cause, unset_memory_cause);
    add(suspect);
    return suspect.has_value();
  }

  // False if the trail does not go on through the data that they read.
  bool follow_loads(ValuePair pair) {
    const Recording& a = sides_[0];
    const Recording& b = sides_[1];
    const BySide<NodeId> nodes{pair[0].node, pair[1].node};
    const Sameness place = sides_.of_addresses(a.address_of(pair[0]), b.address_of(pair[1]));
    if (place != Sameness::same) {
      const std::vector<ValuePair> terms =
          differing_address_terms(sides_, pair, place == Sameness::other);
      for (const ValuePair each : terms) add(each);
      const bool has_other_terms = !terms.empty();
      if (place == Sameness::other && !has_other_terms) {
        ++ends_;
        add(suspect_at(sides_, nodes, grounds_at(nodes, true), "a read of another place"));
      }
      if (place == Sameness::other ||
          (has_other_terms && !a.data_of(pair[0]) && !b.data_of(pair[1])))
        return false;
    }
    if (a.data_of(pair[0]) || b.data_of(pair[1])) return true;

    ++ends_;
    const auto variable = b.map().variable_at(b.address_of(pair[1]));
    const std::string name(variable ? variable->name : "");
    const ProgramMap::Mapping* mapping = b.map().mapping_at(b.address_of(pair[1]));
    const bool is_constant = mapping != nullptr && !mapping->is_writable;
    const Grounds of_constant = place == Sameness::same ? Grounds::same_inputs : Grounds::nearby;
    std::optional<Suspect> suspect = is_constant
                                         ? suspect_at(sides_, nodes, of_constant, changed_constant)
                                         : suspect_at(sides_, nodes, Grounds::reads_it);
    if (suspect) suspect->variable = name;
    add(suspect);
    if (!is_constant && trails_.leads.size() < most_leads + (is_unrelated_ ? 2 : 0)) {
      trails_.leads.push_back({{execution::Location{a.address_of(pair[0]), pair[0].size()},
                                execution::Location{b.address_of(pair[1]), pair[1].size()}},
                               {a.bits(pair[0]), b.bits(pair[1])},
                               name,
                               suspect});
    }
    return false;
  }

  // The trail ends in this expression, unless a branch chose what it was to be.
  void conclude(const ExpressionDifference& difference) {
    ++ends_;
    std::vector<Suspect> suspects = suspects_in(sides_, difference);
    bool is_chosen_by_a_branch = false;
    if (suspects.empty() || suspects[0].grounds < Grounds::shows_the_cause) {
      for (const std::size_t side : {1U, 0U}) {
        for (const NodeId id : chosen_nodes(difference, side))
          is_chosen_by_a_branch |= follow_fork_before(side, id);
      }
    }
    for (Suspect& suspect : suspects) {
      const Grounds most = sides_.have_one_compiler() ? Grounds::in_changed_code : Grounds::nearby;
      if (is_chosen_by_a_branch) suspect.grounds = std::min(suspect.grounds, most);
      add(std::move(suspect));
    }
  }

  // Of what only this side did, that which the other side has code for too.
  std::vector<NodeId> chosen_nodes(const ExpressionDifference& difference, std::size_t side) const {
    const Recording& recording = sides_[side];
    std::set<std::uint64_t> keys;
    for (const NodeId id : difference.steps[1 - side]) keys.insert(sides_.key(1 - side, id));
    std::vector<NodeId> nodes;
    for (const NodeId id : difference.steps[side]) {
      if (keys.insert(sides_.key(side, id)).second) nodes.push_back(id);
    }
    for (const Slice each : difference.own_constants[side]) {
      const auto is_its_operand = [&](NodeId id) {
        return recording[id].site == recording[each].site;
      };
      if (std::ranges::none_of(difference.steps[side], is_its_operand) &&
          !keys.contains(sides_.key(side, each.node)))
        nodes.push_back(each.node);
    }
    std::erase_if(nodes, [&](NodeId id) {
      return sides_.have_one_compiler() && unmatched_line_of(sides_, side, id) != nullptr;
    });
    nodes.resize(std::min<std::size_t>(nodes.size(), 2));
    return nodes;
  }

  bool follow_fork_before(std::size_t side, NodeId id) {
    if (forks_ >= most_forks || is_settled()) return true;
    ++forks_;
    note_edited_decisions(side, id);
    return follow(fork_before(sides_, side, id));
  }

  void note_edited_decisions(std::size_t side, NodeId id) {
    constexpr int decisions_searched = 8;
    for (int back = 0; back < decisions_searched && (id = sides_[side][id].control) != 0; ++back) {
      if (meets_new_edit(side, id))
        add(suspect_at(sides_, on_one_side(side, id), Grounds::edited_on_trail));
    }
  }

  // Says whether the fork explains why the sides ran different code.
  bool follow(const Fork& fork) {
    constexpr const char* cause = "a branch that went the other way";
    const auto operands_of = [&](BySide<NodeId> nodes) {
      if (sides_.have_one_instruction(nodes) && sides_[0][nodes[0]].kind == NodeKind::decision)
        return differing_inputs_of_one_instruction(
            sides_, {sides_[0].whole(nodes[0]), sides_[1].whole(nodes[1])});
      BySide<std::vector<Slice>> operands;
      for (const std::size_t side : {0U, 1U}) {
        const Node& node = sides_[side][nodes[side]];
        operands[side] = {node.inputs[0], node.inputs[1]};
        if (node.kind == NodeKind::store) operands[side] = {sides_[side].whole(nodes[side])};
      }
      return differing_operands(sides_, operands);
    };
    if (fork.of_other_values) {
      const BySide<NodeId> nodes = *fork.of_other_values;
      note_edits({sides_[0].whole(nodes[0]), sides_[1].whole(nodes[1])});
      for (const ValuePair pair : operands_of(nodes)) add(pair);
    }
    if (!fork.of_same_values) return fork.of_other_values.has_value();
    const BySide<NodeId> nodes = *fork.of_same_values;
    // Pointers are left out of the line-up, and one of them may be what differs.
    bool has_other_pointers = false;
    for (const ValuePair pair : operands_of(nodes)) {
      if (sides_[0].is_literal_of(nodes[0], pair[0]) || sides_[1].is_literal_of(nodes[1], pair[1]))
        continue;
      has_other_pointers = true;
      add(pair);
    }
    if (has_other_pointers || (fork.of_other_values && !fork.tests_differ)) return true;
    if (!fork.tests_differ && !fork.ways_differ) return false;
    const bool is_sure = fork.tests_differ && fork.ways_differ &&
                         !sides_[1].is_pointer(sides_[1][nodes[1]].inputs[0]);
    add(suspect_at(sides_, nodes, grounds_at(nodes, is_sure), fork.ways_differ ? cause : ""));
    return fork.tests_differ || !sides_.is_in_changed_code(1, nodes[1]);
  }

  // With one compiler the two runs line up until they first part, so that is the surest start.
  void follow_first_forks() {
    std::multimap<NodeId, ValuePair> later = std::exchange(pending_, {});
    const auto seen = seen_;
    is_unrelated_ = true;
    for (const Fork& fork : first_forks(sides_)) {
      if (best_ < Grounds::first_of_all) follow_early(fork);
    }
    is_unrelated_ = false;
    forks_ = 0;
    seen_ = seen;
    pending_ = std::move(later);
  }

  void follow_early(const Fork& fork) {
    follow(fork);
    for (const std::size_t side : {0U, 1U}) {
      const NodeId id = fork.next[side];
      if (id == 0 || fork.of_other_values) continue;
      if (edited_line_of(sides_, side, id) != nullptr ||
          unmatched_line_of(sides_, side, id) != nullptr) {
        add(suspect_at(sides_, on_one_side(side, id), Grounds::same_inputs));
      } else {
        follow_fork_before(side, id);
      }
    }
    follow_all();
  }

  void follow_draws(BySide<NodeId> draws) {
    if (draws[0] != 0 && draws[1] != 0 && sides_[0][draws[0]].value != sides_[1][draws[1]].value)
      add(ValuePair{sides_[0][draws[0]].inputs[0], sides_[1][draws[1]].inputs[0]});
    for (const std::size_t side : {1U, 0U}) {
      if (draws[side] == 0) continue;
      const CodeLine* own = unmatched_line_of(sides_, side, draws[side]);
      if (own == nullptr && edited_line_of(sides_, side, draws[side]) == nullptr) {
        follow_fork_before(side, draws[side]);
        continue;
      }
      const Grounds grounds =
          sides_.have_one_compiler() ? Grounds::same_inputs : Grounds::in_changed_code;
      std::optional<Suspect> suspect =
          suspect_at(sides_, on_one_side(side, draws[side]), grounds,
                     side == 0 ? "a draw that b lacks" : "a draw that a lacks");
      if (suspect && suspect->grounds == grounds) {
        suspect->line = own->place;
        suspect->line_id = sides_.lines().facts(side, *own).id;
      }
      add(std::move(suspect));
    }
  }

  void add_edits_that_ran() {
    for (const std::size_t side : {1U, 0U}) {
      std::set<std::uint64_t> keys;
      for (NodeId id = 1; id < sides_[side].size() && !sides_.lines().edits().empty(); ++id) {
        if (!keys.insert(sides_.key(side, id)).second ||
            edited_line_of(sides_, side, id) == nullptr)
          continue;
        std::optional<Suspect> suspect =
            suspect_at(sides_, on_one_side(side, id), Grounds::edited_and_ran);
        if (suspect) suspect->operations = {};
        add(std::move(suspect));
      }
    }
  }

  const Counterparts& sides_;
  Trails trails_;
  Grounds best_ = Grounds::reads_it;
  std::multimap<NodeId, ValuePair> pending_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> seen_;
  std::vector<ValuePair> recounts_;
  std::set<std::uint64_t> recounted_;
  std::set<std::uint64_t> edits_met_;
  std::size_t ends_ = 0;
  std::size_t forks_ = 0;
  bool is_unrelated_ = false;  // The trails now followed did not start at a field or a draw.
};

}  // namespace

Trails follow_trails(const Counterparts& sides, const TrailStarts& starts) {
  return Follower(sides).run(starts);
}

}  // namespace reprise
