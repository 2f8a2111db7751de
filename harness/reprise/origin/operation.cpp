#include <reprise/origin/operation.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>
#include <bit>

namespace reprise {
namespace {

std::string value_text(const Recording& recording, Slice value, bool is_real) {
  if (is_real && value.size() == 8) return formatted("{}", real_in(recording, value));
  if (is_real && value.size() == 4)
    return formatted("{}", static_cast<float>(real_in(recording, value)));
  return recording.is_pointer(value) ? formatted("{:#x}", recording.bits(value))
                                     : formatted("{}", recording.signed_value(value));
}

std::string relation_text(std::uint64_t relation) {
  constexpr std::array names{
      "none", "less", "equal", "less or equal", "greater", "not equal", "greater or equal", "any"};
  if ((relation & execution::special) != 0) return "an overflow or a NaN";
  return names[relation % names.size()];
}

// Such as "less, then line 12".
std::string outcome_text(const Recording& recording, NodeId decision) {
  const std::vector<const CodeLine*> next = recording.lines_after(decision);
  return relation_text(recording[decision].value) +
         (next.empty() ? "" : formatted(", then line {}", next[0]->place.line));
}

}  // namespace

double real_in(const Recording& recording, Slice value) {
  const std::uint64_t bits = recording.bits(value);
  return value.size() == 8 ? std::bit_cast<double>(bits)
                           : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

Operation operation_of(const Recording& recording, NodeId id) {
  const Node& node = recording[id];
  const execution::Site& site = recording.site_of(id);
  Operation operation{call_stack_of(recording, id), site.mnemonic.data()};
  if (node.kind == NodeKind::load) operation.instruction = "load";
  if (node.kind == NodeKind::store) operation.instruction = "store";
  if (node.kind == NodeKind::draw) operation.instruction = "draw";
  const bool has_operands = node.kind == NodeKind::operation || node.kind == NodeKind::decision;
  for (const Slice input : node.inputs) {
    if (!input || !has_operands) continue;
    operation.operands.push_back(recording[input].kind == NodeKind::decision
                                     ? relation_text(recording[input].value)
                                     : value_text(recording, input, site.reads_reals));
  }
  // A move says little of what it moves, so a value that is copied goes by what computed it.
  const NodeId maker = recording.source_of(recording.whole(id)).node;
  const bool is_real = recording[maker].kind == NodeKind::operation
                           ? recording.site_of(maker).writes_reals
                           : site.reads_reals && node.kind != NodeKind::store;
  operation.result = node.kind == NodeKind::decision
                         ? outcome_text(recording, id)
                         : value_text(recording, recording.whole(id), is_real);
  return operation;
}

Operation operation_in(const Recording& recording, NodeId shown, const std::vector<NodeId>& steps,
                       const std::vector<Slice>& inputs) {
  Operation operation = operation_of(recording, shown);
  const std::string call = recording.library_call_of(shown);
  if (call.empty()) return operation;
  // The caller's view: the arguments, and the last value that the call made.
  NodeId last = shown;
  for (const NodeId id : steps) {
    if (recording.is_in_a_library(id)) last = std::max(last, id);
  }
  const bool is_real = std::ranges::any_of(steps, [&](NodeId id) {
    return recording.is_in_a_library(id) && recording.site_of(id).writes_reals;
  });
  operation = {
      operation.stack, "call " + call, {}, value_text(recording, recording.whole(last), is_real)};
  for (const Slice input : inputs) {
    if (!recording.is_in_a_library(input.node) && !recording.is_pointer(input))
      operation.operands.push_back(value_text(recording, input, is_real));
  }
  return operation;
}

CallStack call_stack_of(const Recording& recording, NodeId id) {
  CallStack stack;
  for (const CodeLine* line : recording.stack_of(id)) stack.push_back(line->place);
  return stack;
}

}  // namespace reprise
