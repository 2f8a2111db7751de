#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/counting_sort.hpp>
#include <reprise/economy/plan.hpp>
#include <reprise/math/lanes.hpp>

#include <algorithm>
#include <utility>

namespace reprise::economy::detail {
namespace {

void lay_out_rows(Graph& graph) {
  std::vector<std::uint32_t> slots(graph.node_count);
  for (const Edge& edge : graph.edges) ++slots[static_cast<std::size_t>(edge.to)];
  // By degree. Rows of one length stay together, so the integrator's branches are easy to predict.
  std::vector<std::uint32_t> nodes = indices_below(graph.node_count);
  counting_sort(nodes, *std::max_element(slots.begin(), slots.end()),
                [&](std::uint32_t node) { return slots[node]; });
  counting_sort(nodes, graph.depth, [&](std::uint32_t node) { return graph.degrees[node]; });
  graph.rows.reserve(graph.node_count);
  std::uint32_t used = 0;
  for (const std::uint32_t node : nodes) {
    if (graph.degrees[node] > lane_count * graph.first_row.size()) {
      graph.first_row.push_back(static_cast<std::uint32_t>(graph.rows.size()));
    }
    const std::uint32_t length = std::exchange(slots[node], used);
    used += length;
    graph.rows.push_back({node, used});
  }
  const auto unit = static_cast<Node>(graph.blocks * lane_count);
  graph.producers.resize(graph.edges.size());
  for (Edge& edge : graph.edges) {
    edge.slot = slots[static_cast<std::size_t>(edge.to)]++;
    graph.producers[edge.slot] = static_cast<std::uint32_t>(edge.from.value_or(unit));
  }
}

void lower_to_size(double& least, double value) {
  if (value != 0) least = std::min(least, std::abs(value));
}

/// Sorts edges by how much work build_flow has to do for them.
void classify_edges(Graph& graph) {
  const std::vector<Edge>& edges = graph.edges;
  graph.gate_runs.resize(graph.gates.size());
  for (std::uint32_t first = 0, end = 0; first < edges.size(); first = end) {
    const Edge& edge = edges[first];
    while (end < edges.size() && edges[end].from == edge.from && edges[end].to == edge.to &&
           edges[end].per == edge.per) {
      ++end;
    }
    if (end - first > 1) graph.ties.push_back({edge.slot, edge.slot + (end - first)});
    if (end - first > 1 || edge.scale) {
      for (std::uint32_t index = first; index < end; ++index) graph.singled_out.push_back(index);
    } else if (edge.gate) {
      GateRun& run = graph.gate_runs[static_cast<std::size_t>(*edge.gate)];
      run.members.push_back({edge.per, edge.slot});
      lower_to_size(run.least_per, edge.per);
    } else {
      lower_to_size(graph.least_fixed_rate, edge.per);
    }
  }
}

}  // namespace

void lay_out(Graph& graph) {
  graph.node_count = graph.nodes.size();
  graph.blocks = padded_to_lanes(graph.node_count) / lane_count;
  graph.passes = padded_to_lanes(graph.depth) / lane_count;
  lay_out_rows(graph);
  classify_edges(graph);
}

std::string describe(const Graph& graph, const Edge& edge) {
  const auto name = [&](Node node) { return in_quotes(graph.nodes[checked_index(graph, node)]); };
  return formatted("edges[{}] ({} -> {})", edge.declared, edge.from ? name(*edge.from) : "source",
                   name(edge.to));
}

void fail_on_node(const Graph& graph, Node node) {
  throw Error(formatted("node number {} is not of this economy, which has {}",
                        static_cast<std::size_t>(node), counted(graph.node_count, "node")));
}

}  // namespace reprise::economy::detail
