#include <reprise/origin/wrong_marks.hpp>

#include <reprise/state/visitor.hpp>

#include <algorithm>

namespace reprise {
namespace {

struct MarkedState {
  std::map<std::uint64_t, std::vector<NodeId>> columns;
  std::vector<std::uint64_t> blocks;
};

std::vector<MarkedState> marked_states(const Recording& recording) {
  std::vector<MarkedState> states;
  for (NodeId id = 1; id < recording.size(); ++id) {
    const Node& node = recording[id];
    if (node.kind == NodeKind::visit) states.emplace_back();
    if (node.kind == NodeKind::mark) states.back().columns[node.address].push_back(id);
    if (node.kind == NodeKind::block) states.back().blocks.push_back(node.value);
  }
  return states;
}

WrongMarks compare_states(const Counterparts& sides, MarkedState& a, MarkedState& b) {
  constexpr std::size_t most_followed = 8;
  struct Wrong {
    NodeId stored_at;
    std::uint64_t column;
    ValuePair values;
  };
  std::vector<Wrong> all;
  WrongMarks wrong{.differs = a.blocks != b.blocks};
  for (const auto& [column, in_a] : a.columns) {
    const std::vector<NodeId>& in_b = b.columns[column];
    for (std::size_t i = 0; i < std::min(in_a.size(), in_b.size()); ++i) {
      if (sides[0][in_a[i]].value == sides[1][in_b[i]].value) continue;
      const ValuePair values{sides[0][in_a[i]].inputs[0], sides[1][in_b[i]].inputs[0]};
      NodeId stored_at = 0;
      for (const std::size_t side : {0U, 1U}) {
        const Slice access = last_access(sides[side], values[side]);
        if (sides[side][access].kind == NodeKind::store)
          stored_at = std::max<NodeId>(stored_at, access.node);
      }
      all.push_back({stored_at - 1, column, values});  // One that neither side stored comes last.
      // All that follows in a save may only have moved.
      if (column == column_of(saved_bytes_field)) break;
    }
  }
  std::ranges::stable_sort(all, {}, &Wrong::stored_at);
  for (std::size_t i = 0; i < std::min(all.size(), most_followed); ++i)
    wrong.values.push_back(all[i].values);
  if (!all.empty()) {
    wrong.column = all[0].column;
    wrong.differs = true;
  } else if (wrong.differs) {
    const auto block = std::ranges::mismatch(a.blocks, b.blocks).in1 - a.blocks.begin();
    const std::uint64_t first = static_cast<std::uint64_t>(block) * execution::marks_per_block;
    if (first >= execution::most_marks) wrong.first_mark = first;
  }
  return wrong;
}

}  // namespace

WrongMarks wrong_marks(const Counterparts& sides) {
  std::vector<MarkedState> a = marked_states(sides[0]);
  std::vector<MarkedState> b = marked_states(sides[1]);
  for (std::size_t i = 0; !a.empty() && !b.empty() && i < std::max(a.size(), b.size()); ++i) {
    WrongMarks wrong =
        compare_states(sides, a[std::min(i, a.size() - 1)], b[std::min(i, b.size() - 1)]);
    if (wrong.differs) return wrong;
  }
  return {};
}

BySide<NodeId> first_wrong_draws(const Counterparts& sides) {
  // Each stream's are in order, whatever the threads did.
  BySide<std::map<std::uint64_t, std::vector<NodeId>>> streams;
  for (const std::size_t side : {0U, 1U}) {
    for (NodeId id = 1; id < sides[side].size(); ++id) {
      if (sides[side][id].kind != NodeKind::draw) continue;
      streams[side][sides[side][id].address].push_back(id);
      streams[1 - side][sides[side][id].address];
    }
  }
  const auto lines_of = [&](std::size_t side, NodeId id) {
    std::set<std::uint64_t> lines;
    for (const CodeLine* line : sides[side].stack_of(id))
      lines.insert(sides.lines().facts(side, *line).id);
    return lines;
  };
  const auto are_alike = [&](NodeId a, NodeId b) {
    const std::set<std::uint64_t> of_a = lines_of(0, a);
    const std::set<std::uint64_t> of_b = lines_of(1, b);
    // A compiler may end a function with a jump, which leaves a frame out.
    return sides[0][a].value == sides[1][b].value &&
           (std::ranges::includes(of_a, of_b) || std::ranges::includes(of_b, of_a));
  };
  BySide<NodeId> first{};
  for (const auto& [stream, in_a] : streams[0]) {
    const std::vector<NodeId>& in_b = streams[1].at(stream);
    const auto [a, b] = std::ranges::mismatch(in_a, in_b, are_alike);
    const BySide<NodeId> found{a != in_a.end() ? *a : 0, b != in_b.end() ? *b : 0};
    if (std::ranges::max(found) - 1 < std::ranges::max(first) - 1) first = found;
  }
  return first;
}

std::uint64_t column_of(std::string_view path) {
  return static_cast<std::uint64_t>(hash_bytes(path));
}

NodeId serializing_node(const Recording& recording, Slice byte) {
  NodeId first = 0;
  // Back through each buffer that it was copied from. One on the stack leaves no stores.
  for (; byte && recording.is_in_a_visit(byte.node); byte = recording.data_of(byte)) {
    if (recording[byte].kind != NodeKind::unknown) first = byte.node;
  }
  return first;
}

Slice last_access(const Recording& recording, Slice value) {
  // What `visit` did on the way is passed over.
  for (;;) {
    const Node& node = recording[value];
    const bool is_of_the_visit = recording.is_in_a_visit(value.node);
    if (node.kind == NodeKind::store && !is_of_the_visit) return value;
    Slice next = recording.data_of(value);
    if (node.kind == NodeKind::operation || node.kind == NodeKind::join) {
      const auto input = std::ranges::find_if(
          node.inputs, [&](Slice each) { return each && !recording.is_constant(each); });
      if (is_of_the_visit && input != node.inputs.end()) next = *input;
    }
    if (!next) return value;
    value = next;
  }
}

}  // namespace reprise
