// Internal to the economy library: a validated graph, laid out for the integrator.
#pragma once

#include <reprise/economy/graph.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace reprise::economy::detail {

/// Is only ever searched, so its order cannot reach a result.
using NameIndex =
    boost::unordered_flat_map<std::string_view, std::uint32_t, std::hash<std::string_view>>;

/// A node, and where its incoming edges' slots end. They start where the last row's ended.
struct Row {
  std::uint32_t node;
  std::uint32_t end_slot;
};

/// The edges of one gate that need no more than `per × ratio`.
struct GateRun {
  struct Member {
    double per;
    std::uint32_t slot;
  };
  std::vector<Member> members;
  double least_per = std::numeric_limits<double>::infinity();  ///< By size, zeros aside.
};

/// Slots of edges that tie on from, to and per.
struct Tie {
  std::uint32_t first_slot;
  std::uint32_t end_slot;
};

struct Graph {
  ElementNames node_names;
  std::span<const std::string> nodes;  ///< Those names.
  std::vector<std::string> gates;
  NameIndex node_index;
  NameIndex gate_index;
  std::vector<Node> order;
  std::vector<Edge> edges;
  std::vector<std::uint32_t> degrees;
  std::size_t depth = 0;

  std::size_t node_count = 0;
  /// Groups of four nodes. The hidden unit that sources read is node number 4 × blocks.
  std::size_t blocks = 0;
  /// Groups of four terms.
  std::size_t passes = 0;
  /// By ascending degree, so every producer comes first.
  std::vector<Row> rows;
  /// For each pass, the first row that has a term in it.
  std::vector<std::uint32_t> first_row;
  /// For each slot, the node that the edge reads.
  std::vector<std::uint32_t> producers;

  std::vector<GateRun> gate_runs;
  /// Places in `edges` of those that have a scale or are tied.
  std::vector<std::uint32_t> singled_out;
  std::vector<Tie> ties;
  double least_fixed_rate = std::numeric_limits<double>::infinity();
};

/// Fills in the edges' slots and all from `node_count` on.
void lay_out(Graph& graph);

/// `edges[3] ("lamp" -> "oil")`.
std::string describe(const Graph& graph, const Edge& edge);

[[noreturn]] void fail_on_node(const Graph& graph, Node node);

/// The node's index. Throws Error if the graph has no such node.
inline std::size_t checked_index(const Graph& graph, Node node) {
  if (static_cast<std::size_t>(node) >= graph.node_count) fail_on_node(graph, node);
  return static_cast<std::size_t>(node);
}

}  // namespace reprise::economy::detail
