#include <reprise/origin/accesses.hpp>

#include <reprise/origin/suspect.hpp>

#include <algorithm>

namespace reprise {
namespace {

// What calloc and realloc leave in a block is meant to be read.
bool gives_unset_memory(const std::string& call) {
  return call.starts_with("operator new") || call.ends_with("memalign") || call == "malloc" ||
         call == "aligned_alloc";
}

bool holds_the_fill(const Recording& recording, Slice load) {
  const std::uint64_t fill = recording.header().fill_byte;
  const std::uint64_t ones = 0x0101010101010101U >> (64 - 8 * load.size());
  // One byte may be the fill by chance.
  return fill != 0 && load.size() > 1 && recording.bits(load) == fill * ones &&
         !recording.map().is_in_a_file(recording.address_of(load));
}

bool is_unset(const Recording& recording, Slice value) {
  if (recording[value].kind != NodeKind::load) return false;
  const Slice data = recording.data_of(value);
  if (!data) return recording[value].is_unset || holds_the_fill(recording, value);
  const std::string call = recording.library_call_of(data.node);
  return gives_unset_memory(call) || (call == "realloc" && holds_the_fill(recording, value));
}

// The numbers that went into an address, under any arithmetic on pointers.
void collect_terms(const Recording& recording, Slice value, int depth, std::vector<Slice>& terms) {
  if (!value) return;
  value = recording.without_widening(value);
  if (!recording.is_pointer(value)) {
    if (!recording.is_constant(value) && !recording.is_counter(value)) terms.push_back(value);
  } else if (recording[value].kind == NodeKind::load) {
    terms.push_back(value);
  } else if (recording[value].kind == NodeKind::operation && depth > 0) {
    for (const Slice input : recording[value].inputs)
      collect_terms(recording, input, depth - 1, terms);
  }
}

}  // namespace

bool reads_unset_memory(const Counterparts& sides, ValuePair values) {
  bool is_any_unset = false;
  for (const std::size_t side : {0U, 1U}) {
    if (is_unset(sides[side], values[side])) {
      is_any_unset = true;
    } else if (sides[side].source_of(values[side]) != values[side]) {
      return false;
    }
  }
  return is_any_unset;
}

std::vector<ValuePair> differing_address_terms(const Counterparts& sides, ValuePair accesses,
                                               bool is_other_place) {
  const bool is_same_code =
      sides.have_one_compiler() && !sides.is_in_changed_code(1, accesses[1].node);
  BySide<std::vector<Slice>> terms;
  for (const std::size_t side : {0U, 1U}) {
    const auto& inputs = sides[side][accesses[side]].inputs;
    for (const Slice term : {inputs[1], inputs[2]}) {
      if (is_other_place && is_same_code) {
        terms[side].push_back(term);
      } else {
        collect_terms(sides[side], term, 3, terms[side]);
      }
    }
  }
  std::vector<ValuePair> pairs = differing_operands(sides, terms);
  // One compiler may scale an index where the other has the processor do it.
  std::erase_if(pairs, [&](ValuePair pair) {
    if (is_same_code) return false;
    if (sides.key(0, pair[0].node) != sides.key(1, pair[1].node)) return true;
    if (is_other_place || sides.have_one_compiler()) return false;
    const ExpressionDifference difference = compare_expressions(sides, pair);
    return difference.differing_inputs.empty() && edited_line_of(sides, 1, pair[1].node) == nullptr;
  });
  return pairs;
}

std::optional<ValuePair> differing_list_ends(const Counterparts& sides,
                                             const ExpressionDifference& difference) {
  ValuePair ends{};
  BySide<std::uint64_t> distances{};
  for (const std::size_t side : {0U, 1U}) {
    const Recording& recording = sides[side];
    std::vector<Slice> pointers = difference.shared_inputs[side];
    std::erase_if(pointers, [&](Slice each) { return !recording.is_pointer(each); });
    if (pointers.size() != 2) return std::nullopt;
    std::ranges::sort(pointers, {}, [&](Slice each) { return recording.bits(each); });
    ends[side] = pointers[1];
    distances[side] = recording.bits(pointers[1]) - recording.bits(pointers[0]);
  }
  return distances[0] != distances[1] ? std::optional(ends) : std::nullopt;
}

}  // namespace reprise
