// One side's record of a step, read back: its graph, and where in the source each node was made.
#pragma once

#include <reprise/formats/execution.hpp>
#include <reprise/origin/program_map.hpp>

namespace reprise {

using execution::Node;
using execution::NodeId;
using execution::NodeKind;
using execution::Slice;

/// The game's lines that were running, innermost first.
using CodeStack = std::vector<const CodeLine*>;

class Recording {
 public:
  /// Throws Error if the file is cut short.
  Recording(const std::filesystem::path& file, BuildFiles& files);

  const execution::RecordHeader& header() const { return header_; }
  NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  const Node& operator[](Slice slice) const { return nodes_[slice.node]; }
  Slice whole(NodeId id) const { return Slice::of(id, 0, nodes_[id].size); }
  const std::vector<execution::Site>& sites() const { return sites_; }
  const execution::Site& site_of(NodeId id) const { return sites_[nodes_[id].site]; }
  ProgramMap& map() const { return *map_; }

  std::uint64_t bits(Slice slice) const;
  std::int64_t signed_value(Slice slice) const;
  /// Of the bytes that a load or store moved.
  std::uint64_t address_of(Slice slice) const { return nodes_[slice.node].address + slice.offset; }

  /// Goes back through whatever only widened the value.
  Slice without_widening(Slice slice) const;
  /// The same bytes, where a load or a store took them from. None if that was not recorded.
  Slice data_of(Slice access) const;
  /// Goes back through all loads and stores, as far as was recorded.
  Slice source_of(Slice slice) const;

  bool is_constant(Slice slice) const;
  /// A constant of this node's own, and not one that other code chose, such as a function's result.
  bool is_literal_of(NodeId user, Slice slice) const;
  bool is_pointer(Slice slice) const;
  /// Whether it counts the turns of a loop, which each compiler does in its own way.
  bool is_counter(Slice slice) const;

  /// Whether it was made while the fields were shown, and not in a step.
  bool is_in_a_visit(NodeId id) const;

  CodeStack stack_of(NodeId id, std::size_t most = 32) const;
  /// The innermost two of that stack, or null.
  std::array<const CodeLine*, 2> lines_of(NodeId id) const;
  /// The other lines of its call that ran between a decision and the next.
  std::vector<const CodeLine*> lines_after(NodeId decision) const;
  /// The function of another library that the game had called, if the node was made inside one.
  std::string library_call_of(NodeId id) const;
  bool is_in_a_library(NodeId id) const { return site_lines_[nodes_[id].site].empty(); }

 private:
  using TopLines = std::array<const CodeLine*, 2>;

  // Its line in this call, which may be where the node's own call was made. Null if it is not in
  // it.
  const CodeLine* line_in_frame(NodeId id, std::uint32_t frame) const;
  std::span<const CodeLine> call_lines(std::uint32_t frame) const;

  execution::RecordHeader header_;
  std::vector<Node> nodes_;
  std::vector<execution::Site> sites_;
  std::vector<execution::Frame> frames_;
  std::unique_ptr<ProgramMap> map_;
  std::vector<std::span<const CodeLine>> site_lines_;
  std::vector<TopLines> frame_lines_;
  std::vector<NodeId> visit_bounds_;      // The start and the end of each.
  std::vector<std::uint64_t> low_pages_;  // Those under 4 GiB that were read or written, sorted.
};

}  // namespace reprise
