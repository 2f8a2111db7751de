#include <reprise/origin/recording.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/debug/debug_types.hpp>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace reprise {
namespace {

constexpr std::uint64_t page_bytes = 4096;
constexpr std::uint64_t end_of_low_memory = std::uint64_t{1} << 32;

template <class T>
void read_array(std::istream& stream, std::vector<T>& array, std::uint64_t count) {
  array.resize(std::min<std::uint64_t>(count, execution::most_nodes));
  stream.read(reinterpret_cast<char*>(array.data()),
              static_cast<std::streamsize>(array.size() * sizeof(T)));
}

std::array<const CodeLine*, 2> top_lines(std::span<const CodeLine> own,
                                         const std::array<const CodeLine*, 2>& callers) {
  if (own.empty()) return callers;
  return {own.data(), own.size() > 1 ? &own[1] : callers[0]};
}

bool is_access(const Node& node) {
  return node.kind == NodeKind::load || node.kind == NodeKind::store;
}

}  // namespace

Recording::Recording(const std::filesystem::path& file, BuildFiles& files) {
  std::ifstream stream(file, std::ios::binary);
  stream.read(reinterpret_cast<char*>(&header_), sizeof header_);
  read_array(stream, nodes_, header_.nodes);
  read_array(stream, sites_, header_.sites);
  read_array(stream, frames_, header_.frames);
  if (!stream) throw Error("the stepped replay left no record");
  std::ostringstream maps;
  maps << stream.rdbuf();
  map_ = std::make_unique<ProgramMap>(maps.str(), files);

  for (const execution::Site& site : sites_) site_lines_.push_back(map_->lines_at(site.address));
  frame_lines_.resize(frames_.size());
  for (std::uint32_t frame = 1; frame < frames_.size(); ++frame)
    frame_lines_[frame] = top_lines(call_lines(frame), frame_lines_[frames_[frame].caller]);
  std::set<std::uint64_t> pages;
  for (NodeId id = 1; id < size(); ++id) {
    const Node& node = nodes_[id];
    if (node.kind == NodeKind::visit) visit_bounds_.insert(visit_bounds_.end(), {id, id});
    if (node.kind == NodeKind::block || node.kind == NodeKind::mark) visit_bounds_.back() = id;
    if (is_access(node) && node.address < end_of_low_memory)
      pages.insert(node.address / page_bytes);
  }
  low_pages_.assign(pages.begin(), pages.end());
}

std::span<const CodeLine> Recording::call_lines(std::uint32_t frame) const {
  return map_->lines_at(frames_[frame].return_address - 1);
}

std::uint64_t Recording::bits(Slice slice) const {
  const unsigned unused = 64 - 8 * slice.size();
  return nodes_[slice.node].value >> (8 * slice.offset) << unused >> unused;
}

std::int64_t Recording::signed_value(Slice slice) const {
  const unsigned unused = 64 - 8 * slice.size();
  return static_cast<std::int64_t>(bits(slice) << unused) >> unused;
}

Slice Recording::without_widening(Slice slice) const {
  for (;;) {
    const Node& node = nodes_[slice.node];
    const Slice input = node.inputs[0];
    const bool widens = node.kind == NodeKind::operation && slice.offset == 0 && input &&
                        !node.inputs[1] && nodes_[input.node].kind != NodeKind::decision &&
                        input.size() < node.size &&
                        signed_value(input) == signed_value(whole(slice.node));
    if (!widens || site_of(slice.node).writes_reals) return slice;
    slice = Slice::of(input.node, input.offset, std::min(input.size(), slice.size()));
  }
}

Slice Recording::data_of(Slice access) const {
  const Slice data = nodes_[access.node].inputs[0];
  if (!data || !is_access(nodes_[access.node]) || access.offset >= data.size()) return {};
  return without_widening(Slice::of(data.node, data.offset + access.offset,
                                    std::min(access.size(), data.size() - access.offset)));
}

Slice Recording::source_of(Slice slice) const {
  slice = without_widening(slice);
  while (const Slice data = data_of(slice)) slice = data;
  return slice;
}

bool Recording::is_constant(Slice slice) const {
  const Node& node = nodes_[slice.node];
  if (node.kind != NodeKind::load) return node.kind == NodeKind::constant;
  const ProgramMap::Mapping* mapping = map_->mapping_at(node.address);
  const auto is_fixed = [&](Slice term) {
    return !term || (*this)[term].kind == NodeKind::constant;
  };
  return mapping != nullptr && !mapping->is_writable &&
         ((is_fixed(node.inputs[1]) && is_fixed(node.inputs[2])) || is_in_a_library(slice.node));
}

bool Recording::is_literal_of(NodeId user, Slice slice) const {
  return is_constant(slice) &&
         ((*this)[slice].kind == NodeKind::load || (*this)[slice].site == nodes_[user].site);
}

bool Recording::is_pointer(Slice slice) const {
  const std::uint64_t value = bits(slice);
  if (value < page_bytes || map_->mapping_at(value) == nullptr) return false;
  if (value >= end_of_low_memory) return true;
  // A program that is linked for a fixed place lies among the numbers that a game uses.
  const Slice source = source_of(slice);
  const Node& maker = (*this)[source];
  if (slice.size() < 8 && maker.kind != NodeKind::constant) return false;
  const bool is_chosen = (*this)[maker.inputs[1]].kind == NodeKind::decision;
  if (maker.kind == NodeKind::operation && !is_chosen &&
      site_of(source.node).arithmetic != execution::Arithmetic::count) {
    return false;
  }
  const std::optional<ProgramMap::Variable> variable = map_->variable_at(value);
  if (variable && (variable->offset == 0 || slice.size() == 8)) return true;
  return slice.size() == 8 && std::ranges::binary_search(low_pages_, value / page_bytes);
}

bool Recording::is_counter(Slice slice) const {
  slice = without_widening(slice);
  const Node& node = nodes_[slice.node];
  if (node.kind != NodeKind::operation ||
      site_of(slice.node).arithmetic != execution::Arithmetic::count) {
    return false;
  }
  return std::ranges::all_of(node.inputs, [&](Slice input) {
    return !input || (*this)[input].kind == NodeKind::constant || (*this)[input].site == node.site;
  });
}

bool Recording::is_in_a_visit(NodeId id) const {
  return (std::ranges::lower_bound(visit_bounds_, id) - visit_bounds_.begin()) % 2 == 1;
}

CodeStack Recording::stack_of(NodeId id, std::size_t most) const {
  CodeStack stack;
  for (const CodeLine& line : site_lines_[nodes_[id].site]) stack.push_back(&line);
  for (std::uint32_t frame = nodes_[id].frame; frame != 0 && stack.size() < most;
       frame = frames_[frame].caller) {
    for (const CodeLine& line : call_lines(frame)) stack.push_back(&line);
  }
  return stack;
}

std::array<const CodeLine*, 2> Recording::lines_of(NodeId id) const {
  return top_lines(site_lines_[nodes_[id].site], frame_lines_[nodes_[id].frame]);
}

const CodeLine* Recording::line_in_frame(NodeId id, std::uint32_t frame) const {
  std::span<const CodeLine> lines = site_lines_[nodes_[id].site];
  std::uint32_t each = nodes_[id].frame;
  for (; each > frame; each = frames_[each].caller) lines = call_lines(each);
  return each == frame && !lines.empty() ? lines.data() : nullptr;
}

std::vector<const CodeLine*> Recording::lines_after(NodeId decision) const {
  constexpr NodeId nodes_searched = 400;
  const CodeLine* own = lines_of(decision)[0];
  std::vector<const CodeLine*> lines;
  for (NodeId id = decision + 1; id < std::min(size(), decision + nodes_searched); ++id) {
    const CodeLine* line = line_in_frame(id, nodes_[decision].frame);
    if (nodes_[id].control == decision && line != nullptr && own != nullptr &&
        line->place.line != own->place.line) {
      lines.push_back(line);
    }
  }
  return lines;
}

std::string Recording::library_call_of(NodeId id) const {
  if (!is_in_a_library(id)) return {};
  std::string name;
  for (std::uint32_t frame = nodes_[id].frame; frame != 0; frame = frames_[frame].caller) {
    if (std::string own = map_->import_at(frames_[frame].import_slot); !own.empty()) name = own;
    if (!call_lines(frame).empty()) break;
  }
  name = demangled(name);
  return name.substr(0, name.find('('));
}

}  // namespace reprise
