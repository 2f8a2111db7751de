#include <reprise/origin/branches.hpp>

#include <reprise/base/align.hpp>

#include <algorithm>

namespace reprise {
namespace {

// The decisions or stores of some lines, in order, each with a hash of its line and its values.
struct Events {
  std::vector<NodeId> nodes;
  std::vector<std::uint64_t> tokens;
};

std::uint64_t token_of(const Counterparts& sides, std::size_t side, NodeId id) {
  const Recording& recording = sides[side];
  const Node& node = recording[id];
  std::uint64_t token = sides.key(side, id);
  if (node.kind == NodeKind::store) return token ^ sides.fingerprint(side, recording.whole(id));
  for (const Slice input : node.inputs) {
    if (input && !recording.is_literal_of(id, input))
      token += sides.fingerprint(side, recording.without_widening(input)) * 0x9e3779b97f4a7c15U;
  }
  return token;
}

template <class IsWanted>
BySide<Events> events_of(const Counterparts& sides, IsWanted is_wanted) {
  BySide<Events> events;
  for (const std::size_t side : {0U, 1U}) {
    const Recording& recording = sides[side];
    for (NodeId id = 1; id < recording.size(); ++id) {
      const NodeKind kind = recording[id].kind;
      if ((kind != NodeKind::decision && kind != NodeKind::store) ||
          recording.is_in_a_library(id) || !is_wanted(side, id)) {
        continue;
      }
      events[side].nodes.push_back(id);
      events[side].tokens.push_back(token_of(sides, side, id));
    }
  }
  return events;
}

bool controls_a_loop(const Recording& recording, NodeId decision) {
  return std::ranges::any_of(recording[decision].inputs, [&](Slice input) {
    return input && (recording.is_counter(input) || recording.is_pointer(input));
  });
}

// `x < 5` is `x <= 4`, and a compiler may write either.
std::pair<std::int64_t, unsigned> test_of(const Recording& recording, NodeId decision) {
  using namespace execution;
  const Node& node = recording[decision];
  auto relation = static_cast<unsigned>(node.value);
  Slice bound = node.inputs[1];
  if (node.inputs[0] && recording.is_literal_of(decision, node.inputs[0])) {
    bound = node.inputs[0];
    if (((relation & less) != 0) != ((relation & greater) != 0)) relation ^= less | greater;
  }
  if (bound && !recording.is_literal_of(decision, bound)) return {0, relation};
  auto limit = static_cast<std::uint64_t>(
      bound && !recording.is_pointer(bound) ? recording.signed_value(bound) : 0);
  const unsigned order = relation & (less | equal | greater);
  if (!recording.site_of(decision).reads_reals && (order == less || order == greater)) {
    order == less ? --limit : ++limit;
    relation |= equal;
  }
  return {static_cast<std::int64_t>(limit), relation};
}

bool tests_differ(const Counterparts& sides, BySide<NodeId> decisions) {
  return test_of(sides[0], decisions[0]) != test_of(sides[1], decisions[1]);
}

bool ways_differ(const Counterparts& sides, BySide<NodeId> decisions) {
  BySide<std::vector<std::uint64_t>> lines;
  for (const std::size_t side : {0U, 1U}) {
    for (const CodeLine* line : sides[side].lines_after(decisions[side])) {
      // A line that only one side has says nothing of the branch.
      const LineMatch::Facts& facts = sides.lines().facts(side, *line);
      if (!facts.is_unmatched) lines[side].push_back(facts.id);
    }
  }
  if (lines[0].empty() || lines[1].empty())
    return lines[0] != lines[1] && sides.have_one_compiler();
  if (!sides.have_one_compiler())
    return std::ranges::find_first_of(lines[0], lines[1]) == lines[0].end();
  return std::ranges::count(lines[0], lines[1][0]) == 0 ||
         std::ranges::count(lines[1], lines[0][0]) == 0;
}

std::vector<bool> follows_from_a_clock(const Recording& recording) {
  std::vector<bool> is_timed(recording.size());
  for (NodeId id = 1; id < recording.size(); ++id) {
    const Node& node = recording[id];
    const ProgramMap::Mapping* code =
        recording.is_in_a_library(id) ? recording.map().mapping_at(recording.site_of(id).address)
                                      : nullptr;
    is_timed[id] =
        (code != nullptr && code->name == "[vdso]") ||
        std::ranges::any_of(node.inputs, [&](Slice each) { return is_timed[each.node]; });
  }
  return is_timed;
}

// The events just before `first` match, and those at it do not.
Fork fork_at(const Counterparts& sides, const BySide<Events>& events, BySide<std::size_t> first) {
  Fork fork;
  for (const std::size_t side : {0U, 1U}) {
    if (first[side] < events[side].nodes.size()) fork.next[side] = events[side].nodes[first[side]];
  }
  if (first[0] > 0 && first[1] > 0) {
    const BySide<NodeId> last{events[0].nodes[first[0] - 1], events[1].nodes[first[1] - 1]};
    if (sides[0][last[0]].kind == NodeKind::decision) {
      fork.of_same_values = last;
      fork.tests_differ = tests_differ(sides, last);
      fork.ways_differ = ways_differ(sides, last);
    }
  }
  const BySide<NodeId>& next = fork.next;
  if (next[0] != 0 && next[1] != 0 && sides.key(0, next[0]) == sides.key(1, next[1]) &&
      sides[0][next[0]].kind == sides[1][next[1]].kind) {
    fork.of_other_values = next;
  }
  return fork;
}

}  // namespace

Fork fork_before(const Counterparts& sides, std::size_t side, NodeId id) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t most_decisions = 5000;
  const Recording& recording = sides[side];
  std::vector<NodeId> chain;
  std::set<std::uint64_t> keys;
  for (NodeId each = recording[id].control;
       each != 0 && keys.size() < most_lines && chain.size() < most_decisions;
       each = recording[each].control) {
    chain.push_back(each);
    const std::uint64_t key = sides.key(side, each);
    if (sides.count(1 - side, key, NodeKind::decision) > 0) keys.insert(key);
  }
  const BySide<Events> events = events_of(sides, [&](std::size_t of, NodeId each) {
    return sides[of][each].kind == NodeKind::decision && keys.contains(sides.key(of, each)) &&
           (sides.have_one_compiler() || !controls_a_loop(sides[of], each));
  });
  const std::vector<NodeId>& own = events[side].nodes;
  const auto before = static_cast<std::size_t>(std::ranges::lower_bound(own, id) - own.begin());
  if (before == 0) return {};

  std::vector<BySide<std::size_t>> matched;
  for (const auto& [in_a, in_b] : align(events[0].tokens, events[1].tokens)) {
    if ((side == 0 ? in_a : in_b) < before) matched.push_back({in_a, in_b});
  }
  const BySide<std::size_t> first =
      matched.empty() ? BySide<std::size_t>{}
                      : BySide<std::size_t>{matched.back()[0] + 1, matched.back()[1] + 1};
  Fork fork = fork_at(sides, events, first);
  // Then all matches up to the node, and what comes after it is no cause of it.
  if (first[side] == before) fork.of_other_values.reset();
  if (fork.tests_differ || fork.of_other_values) return fork;

  // The test that differs may have been followed by some that do not.
  for (std::size_t back = 1; back <= std::min(matched.size(), most_lines); ++back) {
    const BySide<std::size_t>& at = matched[matched.size() - back];
    const BySide<NodeId> pair{events[0].nodes[at[0]], events[1].nodes[at[1]]};
    if (std::ranges::count(chain, pair[side]) == 0 || !tests_differ(sides, pair)) continue;
    fork.of_same_values = pair;
    fork.tests_differ = true;
    fork.ways_differ = ways_differ(sides, pair);
    break;
  }
  return fork;
}

std::vector<Fork> first_forks(const Counterparts& sides) {
  constexpr std::size_t most_forks = 4;
  // A game that times itself for a profile differs from its first instructions on.
  BySide<std::vector<bool>> is_timed;
  for (const std::size_t side : {0U, 1U}) is_timed[side] = follows_from_a_clock(sides[side]);
  const BySide<Events> events = events_of(sides, [&](std::size_t side, NodeId id) {
    return sides.key(side, id) != 0 && !is_timed[side][id];
  });
  Alignment alignment = align(events[0].tokens, events[1].tokens);
  alignment.emplace_back(events[0].tokens.size(), events[1].tokens.size());
  std::vector<Fork> forks;
  BySide<std::size_t> next{};
  for (const auto& [in_a, in_b] : alignment) {
    if (BySide<std::size_t>{in_a, in_b} != next) forks.push_back(fork_at(sides, events, next));
    if (forks.size() == most_forks) break;
    next = {in_a + 1, in_b + 1};
  }
  return forks;
}

}  // namespace reprise
