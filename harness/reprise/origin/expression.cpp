#include <reprise/origin/expression.hpp>

#include <algorithm>
#include <bit>

namespace reprise {
namespace {

ValuePair pair_of(std::size_t side, Slice own, Slice other) {
  return side == 0 ? ValuePair{own, other} : ValuePair{other, own};
}

// The line that made a value, or that stored it if it has been through memory.
std::uint64_t maker_key(const Counterparts& sides, std::size_t side, Slice value) {
  const bool is_loaded = sides[side][value].kind == NodeKind::load;
  if (is_loaded && !sides[side].data_of(value)) return 0;
  return sides.key(side, is_loaded ? sides[side].data_of(value).node : value.node);
}

// How likely two values are to be the same thing. Zero if there is no sign that they are.
int kinship(const Counterparts& sides, ValuePair values) {
  const Recording& a = sides[0];
  const Recording& b = sides[1];
  const auto [x, y] = values;
  const bool are_loads = a[x].kind == NodeKind::load && b[y].kind == NodeKind::load;
  const std::uint64_t maker = maker_key(sides, 0, x);
  int score = 0;
  if (maker != 0 && maker == maker_key(sides, 1, y)) score += 100;
  if (sides.key(0, x.node) == sides.key(1, y.node) && a[x].kind == b[y].kind) score += 60;
  if (are_loads) {
    const auto sameness = sides.of_addresses(a.address_of(x), b.address_of(y));
    if (sameness == Counterparts::Sameness::same) score += 200;
    const bool were_there_before = !a.data_of(x) && !b.data_of(y);
    if (sameness == Counterparts::Sameness::unknown && were_there_before &&
        !sides.have_one_compiler())
      score += 20;
    // Allocators align to sixteen bytes, so a member keeps the last four bits of its address.
    if (score > 0 && (a.address_of(x) - b.address_of(y)) % 16 == 0) score += 50;
  }
  if (score == 0 || a.is_pointer(x) != b.is_pointer(y)) return score / 2;
  const auto width = static_cast<int>(std::bit_width(a.bits(x) ^ b.bits(y)));
  return score + 64 - width * 8 / static_cast<int>(std::max(x.size(), y.size()));
}

// Pairs them off, the likeliest first, and leaves the others.
template <class Score>
std::vector<ValuePair> pair_off(BySide<std::vector<Slice>>& values, Score score_of) {
  std::vector<std::pair<int, ValuePair>> scored;
  for (const Slice a : values[0]) {
    for (const Slice b : values[1]) {
      if (const int score = score_of(ValuePair{a, b}); score > 0) scored.push_back({score, {a, b}});
    }
  }
  std::ranges::stable_sort(scored, std::greater{}, [](const auto& each) { return each.first; });
  std::vector<ValuePair> pairs;
  for (const auto& [score, pair] : scored) {
    if (std::ranges::count(values[0], pair[0]) == 0 || std::ranges::count(values[1], pair[1]) == 0)
      continue;
    std::erase(values[0], pair[0]);
    std::erase(values[1], pair[1]);
    pairs.push_back(pair);
  }
  return pairs;
}

void drop_equal_pairs(const Counterparts& sides, BySide<std::vector<Slice>>& values) {
  pair_off(values,
           [&](ValuePair pair) { return sides.are_equal(pair) ? 1 + kinship(sides, pair) : 0; });
}

class Unfolder {
 public:
  Unfolder(const Counterparts& sides, ValuePair results) : sides_(sides), results_(results) {}

  ExpressionDifference run() {
    constexpr int most_rounds = 8;
    for (const std::size_t side : {0U, 1U}) unfold(side, results_[side]);
    ExpressionDifference difference;
    for (int round = 0;; ++round) {
      BySide<std::vector<Slice>> open = inputs_to_pair();
      difference.differing_inputs = pair_off(open, [&](ValuePair pair) {
        return pair != results_ && !sides_.are_equal(pair) ? kinship(sides_, pair) : 0;
      });
      if (!difference.differing_inputs.empty()) return difference;

      difference = {};
      open = {};
      for (const std::size_t side : {0U, 1U}) {
        std::set<NodeId> seen;
        collect(side, results_[side], seen, open[side], difference);
      }
      difference.has_same_inputs = open[0].empty() && open[1].empty();
      bool has_grown = false;
      for (const std::size_t side : {0U, 1U}) {
        for (const Slice value : open[side])
          has_grown |= round < most_rounds && unfold(side, value);
      }
      if (!has_grown) break;
    }
    drop_shared_constants(difference.own_constants);
    return difference;
  }

 private:
  struct Region {
    std::vector<Slice> values;  // All that have been met,
    std::set<NodeId> unfolded;  // and those whose inputs have been too.
  };

  std::vector<Slice> inputs_of(std::size_t side, Slice value) const {
    const Recording& recording = sides_[side];
    if (const Slice data = recording.data_of(value)) return {data};
    std::vector<Slice> inputs;
    const NodeKind kind = recording[value].kind;
    if (kind != NodeKind::operation && kind != NodeKind::join && kind != NodeKind::decision)
      return inputs;
    for (const Slice input : recording[value].inputs) {
      if (input) inputs.push_back(recording.without_widening(input));
    }
    return inputs;
  }

  bool can_unfold(std::size_t side, Slice value) const {
    return sides_[side][value].kind == NodeKind::operation || !inputs_of(side, value).empty();
  }

  // Takes in the rest of the value's source line, but not that line's turn before in a loop.
  bool unfold(std::size_t side, Slice value) {
    constexpr std::size_t most_values = 600;
    const Recording& recording = sides_[side];
    Region& region = regions_[side];
    const std::size_t before = region.unfolded.size();
    const std::uint64_t key = sides_.key(side, value.node);
    std::set<std::pair<std::uint32_t, bool>> sites;
    for (std::vector<Slice> pending{value}; !pending.empty();) {
      const Slice each = pending.back();
      pending.pop_back();
      if (std::ranges::count(region.values, each) == 0) region.values.push_back(each);
      const Node& node = recording[each];
      if (region.unfolded.contains(each.node) || !can_unfold(side, each) ||
          region.values.size() > most_values) {
        continue;
      }
      const bool is_of_the_line = sides_.key(side, each.node) == key;
      const bool belongs = each == value || node.kind == NodeKind::join ||
                           node.kind == NodeKind::decision ||
                           (is_of_the_line && recording.is_in_a_library(each.node)) ||
                           (is_of_the_line && node.kind == NodeKind::operation &&
                            !sites.contains({node.site, true}));
      if (!belongs) continue;
      sites.insert({node.site, node.kind == NodeKind::operation});
      region.unfolded.insert(each.node);
      for (const Slice input : inputs_of(side, each)) pending.push_back(input);
    }
    return region.unfolded.size() > before;
  }

  // Compilers move the signs of reals about, so a sign counts only if it is all that is wrong.
  bool is_same_magnitude(ValuePair values) const {
    const auto differs_in_sign = [&](ValuePair pair) {
      return (sides_[0].bits(pair[0]) ^ sides_[1].bits(pair[1])) == std::uint64_t{1}
                                                                        << (8 * pair[0].size() - 1);
    };
    return !sides_.have_one_compiler() && differs_in_sign(values) && !differs_in_sign(results_) &&
           (sides_[0][values[0]].kind == NodeKind::operation ||
            sides_[1][values[1]].kind == NodeKind::operation);
  }

  bool other_side_has(std::size_t side, Slice value, bool needs_kinship) const {
    return std::ranges::any_of(regions_[1 - side].values, [&](Slice other) {
      const ValuePair pair = pair_of(side, value, other);
      if (sides_[1 - side].is_constant(other) ||
          sides_[1 - side][other].kind == NodeKind::decision ||
          (!sides_.are_equal(pair) && !is_same_magnitude(pair))) {
        return false;
      }
      return !needs_kinship || is_long(sides_[side].bits(value)) || kinship(sides_, pair) > 0;
    });
  }

  BySide<std::vector<Slice>> inputs_to_pair() const {
    BySide<std::vector<Slice>> inputs;
    for (const std::size_t side : {0U, 1U}) {
      for (const Slice value : regions_[side].values) {
        if (!regions_[side].unfolded.contains(value.node) && !sides_[side].is_constant(value))
          inputs[side].push_back(value);
      }
    }
    drop_equal_pairs(sides_, inputs);
    // One side may just be further unfolded than the other.
    for (const std::size_t side : {0U, 1U}) {
      std::erase_if(inputs[side], [&](Slice value) {
        return std::ranges::any_of(regions_[1 - side].values, [&](Slice other) {
          const ValuePair pair = pair_of(side, value, other);
          return (is_same_magnitude(pair) ||
                  (regions_[1 - side].unfolded.contains(other.node) &&
                   other != results_[1 - side] && sides_.are_equal(pair))) &&
                 (is_long(sides_[side].bits(value)) || kinship(sides_, pair) > 0);
        });
      });
    }
    return inputs;
  }

  // Goes down from the result, as far as values that the other side has.
  void collect(std::size_t side, Slice value, std::set<NodeId>& seen, std::vector<Slice>& open,
               ExpressionDifference& difference) const {
    const Recording& recording = sides_[side];
    if (!seen.insert(value.node).second) return;
    if (recording.is_constant(value)) return difference.own_constants[side].push_back(value);
    const NodeKind kind = recording[value].kind;
    const bool is_unfolded = regions_[side].unfolded.contains(value.node);
    const bool is_result = recording.source_of(value) == recording.source_of(results_[side]);
    if (kind != NodeKind::decision && other_side_has(side, value, is_unfolded && is_result))
      return difference.shared_inputs[side].push_back(value);
    if (!is_unfolded) return open.push_back(value);
    if (kind != NodeKind::join && kind != NodeKind::load)
      difference.steps[side].push_back(value.node);
    for (const Slice input : inputs_of(side, value)) collect(side, input, seen, open, difference);
  }

  void drop_shared_constants(BySide<std::vector<Slice>>& constants) const {
    for (const std::size_t side : {0U, 1U}) {
      std::erase_if(constants[side], [&](Slice own) {
        return std::ranges::any_of(regions_[1 - side].values, [&](Slice other) {
          return sides_.are_equal(pair_of(side, own, other));
        });
      });
    }
  }

  const Counterparts& sides_;
  ValuePair results_;
  BySide<Region> regions_;
};

}  // namespace

ExpressionDifference compare_expressions(const Counterparts& sides, ValuePair results) {
  return Unfolder(sides, results).run();
}

std::vector<ValuePair> differing_inputs_of_one_instruction(const Counterparts& sides,
                                                           ValuePair made) {
  std::vector<ValuePair> pairs;
  const NodeKind kind = sides[0][made[0]].kind;
  if (!sides.have_one_instruction({made[0].node, made[1].node})) return pairs;
  if (kind == NodeKind::store) {
    const ValuePair data{sides[0].data_of(made[0]), sides[1].data_of(made[1])};
    if (data[0] && data[1]) pairs.push_back(data);
  }
  if (kind != NodeKind::operation && kind != NodeKind::decision) return pairs;
  for (std::size_t i = 0; i < sides[0][made[0]].inputs.size(); ++i) {
    const ValuePair inputs{sides[0][made[0]].inputs[i], sides[1][made[1]].inputs[i]};
    if (!inputs[0] || !inputs[1] || sides.are_equal(inputs)) continue;
    // A choice that went two ways took two things that need not be alike.
    if (sides[0][inputs[0]].kind == NodeKind::decision)
      return differing_inputs_of_one_instruction(sides, inputs);
    pairs.push_back(inputs);
  }
  return pairs;
}

std::vector<ValuePair> differing_operands(const Counterparts& sides,
                                          const BySide<std::vector<Slice>>& operands) {
  BySide<std::vector<Slice>> values;
  for (const std::size_t side : {0U, 1U}) {
    for (const Slice each : operands[side]) {
      if (each) values[side].push_back(sides[side].without_widening(each));
    }
  }
  drop_equal_pairs(sides, values);
  return pair_off(values, [&](ValuePair pair) {
    const bool is_alike = sides[0].is_constant(pair[0]) == sides[1].is_constant(pair[1]);
    return kinship(sides, pair) + (is_alike ? 2 : 1);
  });
}

}  // namespace reprise
