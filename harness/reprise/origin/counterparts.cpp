#include <reprise/origin/counterparts.hpp>

#include <reprise/origin/changed_code.hpp>

#include <algorithm>
#include <bit>

namespace reprise {
namespace {

std::set<std::string> producers_of(const Recording& recording) {
  constexpr std::size_t sites_apart = 16;
  std::set<std::string> producers;
  for (std::size_t i = 0; i < recording.sites().size(); i += sites_apart) {
    const std::uint64_t address = recording.sites()[i].address;
    if (!recording.map().lines_at(address).empty())
      producers.insert(recording.map().producer_at(address));
  }
  return producers;
}

}  // namespace

Counterparts::Counterparts(const Recording& a, const Recording& b)
    : sides_{&a, &b},
      have_one_compiler_(producers_of(a) == producers_of(b)),
      lines_(sides_, have_one_compiler_) {
  for (const std::size_t side : {0U, 1U}) {
    const Recording& recording = *sides_[side];
    for (NodeId id = 1; id < recording.size(); ++id)
      ++counts_[side][key(side, id) + static_cast<std::uint64_t>(recording[id].kind)];
  }
  learn_distances();
  if (!have_one_compiler_) return;
  changed_sites_ = sites_in_changed_code(sides_);
  for (const std::size_t side : {0U, 1U}) {
    const Recording& recording = *sides_[side];
    for (std::size_t site = 0; site < recording.sites().size(); ++site) {
      if (!changed_sites_[side][site]) continue;
      for (const CodeLine& line : recording.map().lines_at(recording.sites()[site].address))
        changed_functions_.insert(line.place.function);
    }
  }
}

bool Counterparts::is_edited(std::size_t side, const CodeLine& line) const {
  return lines_.facts(side, line).is_edited && may_have_changed(line.place.function);
}

bool Counterparts::may_have_changed(const std::string& function) const {
  return !have_one_compiler_ || changed_functions_.contains(function);
}

bool is_long(std::uint64_t bits) {
  constexpr int least_changes = 7;
  return bits > 0xffff && std::popcount(bits ^ (bits << 1)) >= least_changes;
}

bool Counterparts::is_in_changed_code(std::size_t side, NodeId id) const {
  return have_one_compiler_ && changed_sites_[side][(*sides_[side])[id].site];
}

bool Counterparts::have_one_instruction(BySide<NodeId> nodes) const {
  const Recording& a = *sides_[0];
  const Recording& b = *sides_[1];
  if (!have_one_compiler_ || is_in_changed_code(1, nodes[1]) || b.is_in_a_library(nodes[1]) ||
      a[nodes[0]].kind != b[nodes[1]].kind) {
    return false;
  }
  const auto place = a.map().variable_at(a.site_of(nodes[0]).address);
  return place && place == b.map().variable_at(b.site_of(nodes[1]).address);
}

bool Counterparts::is_known_to_other_side(std::size_t side, Slice value) const {
  const Recording& other = *sides_[1 - side];
  std::vector<std::uint64_t>& values = long_values_[1 - side];
  if (values.empty()) {
    for (NodeId id = 0; id < other.size(); ++id) {
      const std::uint64_t bits = other[id].value;
      for (const std::uint64_t part : {bits, bits >> 32, bits & 0xffffffffU}) {
        if (is_long(part) && (values.empty() || part != values.back())) values.push_back(part);
      }
    }
    std::ranges::sort(values);
  }
  return std::ranges::binary_search(values, sides_[side]->bits(value));
}

std::uint64_t Counterparts::key(std::size_t side, NodeId id) const {
  std::uint64_t key = 0;
  for (const CodeLine* line : sides_[side]->lines_of(id)) {
    if (line != nullptr) key = key * 31 + lines_.facts(side, *line).id;
  }
  return key;
}

std::size_t Counterparts::count(std::size_t side, std::uint64_t key, NodeKind kind) const {
  const auto found = counts_[side].find(key + static_cast<std::uint64_t>(kind));
  return found != counts_[side].end() ? found->second : 0;
}

// Two processes that have allocated alike have their heaps a fixed distance apart. Where each read
// some long value shows whether they have; with one compiler, so does what each line read first.
void Counterparts::learn_distances() {
  constexpr std::size_t most_landmarks = 20'000;
  BySide<std::unordered_map<std::uint64_t, std::uint64_t>> landmarks;
  for (const std::size_t side : {0U, 1U}) {
    const Recording& recording = *sides_[side];
    for (NodeId id = 1; id < recording.size() && landmarks[side].size() < most_landmarks; ++id) {
      const Node& node = recording[id];
      if (node.kind != NodeKind::load || !node.inputs[1] || recording.is_in_a_library(id)) continue;
      if (have_one_compiler_) landmarks[side].try_emplace(key(side, id), node.address);
      for (unsigned offset = 0; offset + 4 <= node.size && !node.inputs[0]; offset += 4) {
        const std::uint64_t value = recording.bits(Slice::of(id, offset, 4));
        if (!is_long(value)) continue;
        std::uint64_t& address =
            landmarks[side].try_emplace(value, node.address + offset).first->second;
        if (address != node.address + offset) address = 0;  // It lies in two places.
      }
    }
  }
  std::map<std::uint64_t, std::map<std::uint64_t, std::size_t>> votes;
  for (const auto& [landmark, address] : landmarks[0]) {
    const auto other = landmarks[1].find(landmark);
    const ProgramMap::Mapping* mapping = sides_[0]->map().mapping_at(address);
    if (other == landmarks[1].end() || other->second == 0 || mapping == nullptr ||
        mapping->name == "[stack]" || sides_[0]->map().is_in_a_file(address)) {
      continue;
    }
    ++votes[mapping->start][other->second - address];
  }
  constexpr std::size_t least_votes = 6;
  for (const auto& [start, by_distance] : votes) {
    std::size_t all = 0;
    for (const auto& each : by_distance) all += each.second;
    for (const auto& [distance, count] : by_distance) {
      if (count >= least_votes && 5 * count >= 4 * all) distances_[start] = distance;
    }
  }
}

Counterparts::Sameness Counterparts::of_addresses(std::uint64_t a, std::uint64_t b) const {
  const auto in_a = sides_[0]->map().variable_at(a);
  const auto in_b = sides_[1]->map().variable_at(b);
  if (in_a && in_b) return in_a == in_b ? Sameness::same : Sameness::other;
  const ProgramMap::Mapping* mapping = sides_[0]->map().mapping_at(a);
  const auto distance = mapping != nullptr ? distances_.find(mapping->start) : distances_.end();
  if (distance == distances_.end()) return Sameness::unknown;
  return b - a == distance->second ? Sameness::same : Sameness::other;
}

bool Counterparts::are_equal(ValuePair values) const {
  const Recording& a = *sides_[0];
  const Recording& b = *sides_[1];
  if (a.bits(values[0]) == b.bits(values[1])) return true;
  if (values[0].size() != values[1].size() &&
      a.signed_value(values[0]) == b.signed_value(values[1]))
    return true;
  const auto in_a = a.map().variable_at(a.bits(values[0]));
  if (values[0].size() == 8 && in_a && in_a == b.map().variable_at(b.bits(values[1]))) return true;
  return a.is_pointer(values[0]) && b.is_pointer(values[1]) &&
         of_addresses(a.bits(values[0]), b.bits(values[1])) != Sameness::other;
}

std::uint64_t Counterparts::fingerprint(std::size_t side, Slice value) const {
  const Recording& recording = *sides_[side];
  constexpr std::uint64_t of_any_pointer = 0x5bd1e9955bd1e995;
  const std::uint64_t bits = recording.bits(value);
  // Whether a low number is a pointer may be judged differently on each side, so none is trusted.
  const bool may_point =
      bits >= 1 << 22 && (value.size() == 8 ? recording.map().mapping_at(bits) != nullptr
                                            : recording.is_pointer(value));
  return may_point ? of_any_pointer : static_cast<std::uint64_t>(recording.signed_value(value));
}

}  // namespace reprise
