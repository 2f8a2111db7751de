#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/counting_sort.hpp>
#include <reprise/economy/plan.hpp>

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>
#include <utility>

namespace reprise::economy {
namespace {

using detail::Graph;
using detail::NameIndex;

constexpr std::uint32_t nowhere = UINT32_MAX;

/// An edge with its names resolved; `from` and `gate` may be nowhere.
struct Link {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t gate;
};

void expect_at_most(std::string_view list, std::size_t size, std::size_t limit) {
  if (size > limit) {
    throw SpecError({list}, formatted("there are {}, and the limit is {}", size, limit));
  }
}

NameIndex index_names(std::string_view list, std::span<const std::string> names) {
  NameIndex index(names.size());
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) throw SpecError({list, i}, "a name cannot be empty");
    const auto [first, is_new] = index.try_emplace(names[i], i);
    if (!is_new) {
      throw SpecError({list, i}, formatted("{} is already {}[{}]: remove one, or rename one",
                                           in_quotes(names[i]), list, first->second));
    }
  }
  return index;
}

std::string no_such(std::string_view kind, std::string_view name,
                    std::span<const std::string> names) {
  const std::vector<std::string_view> known(names.begin(), names.end());
  return formatted("{} is not a declared {}: add it to \"{}s\", or correct the name here ({})",
                   in_quotes(name), kind, kind, suggestion(name, known));
}

std::vector<Link> resolve_edges(const EconomySpec& spec, const Graph& graph) {
  std::vector<Link> links;
  links.reserve(spec.edges.size());
  for (const EdgeSpec& edge : spec.edges) {
    const std::size_t at = links.size();
    const auto node = [&](std::string_view key, const std::string& name) {
      const auto found = graph.node_index.find(name);
      if (found != graph.node_index.end()) return found->second;
      throw SpecError({"edges", at, key}, no_such("node", name, graph.nodes));
    };
    Link link{edge.from ? node("from", *edge.from) : nowhere, node("to", edge.to), nowhere};
    if (!std::isfinite(edge.per)) {
      throw SpecError({"edges", at, "per"}, formatted("the rate into {} must be finite, not {}",
                                                      in_quotes(edge.to), edge.per));
    }
    if (link.from == link.to) {
      throw SpecError({"edges", at},
                      formatted("{0} -> {0} feeds itself, which has no closed form: point \"to\" "
                                "at another node, or leave out \"from\" for a flat rate",
                                in_quotes(edge.to)));
    }
    if (edge.gate) {
      const auto found = graph.gate_index.find(*edge.gate);
      if (found == graph.gate_index.end()) {
        throw SpecError({"edges", at, "gate"}, no_such("gate", *edge.gate, graph.gates));
      }
      link.gate = found->second;
    }
    links.push_back(link);
  }
  return links;
}

/// Each node that still waits has a producer that waits too, so walking back must loop.
[[noreturn]] void fail_on_cycle(const Graph& graph, const std::vector<Link>& links,
                                const std::vector<std::uint32_t>& waiting) {
  std::vector<std::uint32_t> fed_by(waiting.size(), nowhere);
  std::uint32_t node = nowhere;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    if (links[i].from == nowhere || waiting[links[i].from] == 0) continue;
    fed_by[node = links[i].to] = i;
  }
  for (std::size_t step = 0; step < waiting.size(); ++step) node = links[fed_by[node]].from;
  std::vector<std::uint32_t> cycle{node};
  while ((node = links[fed_by[node]].from) != cycle.front()) cycle.push_back(node);
  std::reverse(cycle.begin(), cycle.end());
  std::rotate(cycle.begin(), std::min_element(cycle.begin(), cycle.end()), cycle.end());

  constexpr std::size_t most_shown = 100;
  std::string path;
  for (std::size_t i = 0; i < std::min(cycle.size(), most_shown); ++i) {
    path += in_quotes(graph.nodes[cycle[i]]) + " -> ";
  }
  if (cycle.size() > most_shown) path += formatted("({} more) -> ", cycle.size() - most_shown);
  throw SpecError({"edges", fed_by[cycle.front()]},
                  formatted("{}{} is a cycle, which has no closed form: remove one of its edges, "
                            "or make that step an action of the player's",
                            path, in_quotes(graph.nodes[cycle.front()])));
}

/// Kahn's algorithm, taking the earliest-declared ready node. Finds the degrees on the way.
void order_nodes(Graph& graph, const std::vector<Link>& links) {
  const std::size_t count = graph.nodes.size();
  std::vector<std::uint32_t> waiting(count);
  std::vector<std::uint32_t> first_out(count, nowhere);
  std::vector<std::uint32_t> next_out(links.size());
  graph.degrees.resize(count);
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    graph.degrees[links[i].to] = 1;
    if (links[i].from == nowhere) continue;
    ++waiting[links[i].to];
    next_out[i] = std::exchange(first_out[links[i].from], i);
  }
  // Only nodes that the scan has passed need the heap, and most specs have few of those.
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> passed;
  graph.order.reserve(count);
  for (std::uint32_t scanned = 0; scanned < count; ++scanned) {
    if (waiting[scanned] == 0) passed.push(scanned);
    while (!passed.empty()) {
      const std::uint32_t node = passed.top();
      passed.pop();
      graph.order.push_back(Node{node});
      for (std::uint32_t i = first_out[node]; i != nowhere; i = next_out[i]) {
        const std::uint32_t to = links[i].to;
        graph.degrees[to] = std::max(graph.degrees[to], graph.degrees[node] + 1);
        if (--waiting[to] == 0 && to < scanned) passed.push(to);
      }
    }
  }
  if (graph.order.size() < count) fail_on_cycle(graph, links, waiting);

  const auto deepest = std::max_element(graph.degrees.begin(), graph.degrees.end());
  graph.depth = *deepest;
  if (graph.depth > limits::economy_depth) {
    const auto node = static_cast<std::size_t>(deepest - graph.degrees.begin());
    throw SpecError({"nodes", node},
                    formatted("the path into {} has {} edges, and the limit on depth is {}",
                              in_quotes(graph.nodes[node]), graph.depth, limits::economy_depth));
  }
}

void order_edges(Graph& graph, const EconomySpec& spec, const std::vector<Link>& links) {
  std::vector<std::uint32_t> position(graph.nodes.size());
  for (std::uint32_t i = 0; i < position.size(); ++i) {
    position[static_cast<std::size_t>(graph.order[i])] = i + 1;
  }
  std::vector<std::uint32_t> order = detail::indices_below(links.size());
  detail::counting_sort(order, position.size(),
                        [&](std::uint32_t i) { return position[links[i].to]; });
  detail::counting_sort(order, position.size(), [&](std::uint32_t i) {
    return links[i].from == nowhere ? 0 : position[links[i].from];
  });
  for (auto first = order.begin(), end = first; first != order.end(); first = end) {
    end = std::find_if(first, order.end(), [&](std::uint32_t i) {
      return links[i].from != links[*first].from || links[i].to != links[*first].to;
    });
    if (end - first == 1) continue;
    std::sort(first, end, [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(spec.edges[a].per, a) < std::tie(spec.edges[b].per, b);
    });
  }
  graph.edges.reserve(links.size());
  for (const std::uint32_t i : order) {
    Edge& edge = graph.edges.emplace_back(
        Edge{{}, Node{links[i].to}, spec.edges[i].per, {}, spec.edges[i].scale, i, 0});
    if (links[i].from != nowhere) edge.from = Node{links[i].from};
    if (links[i].gate != nowhere) edge.gate = Gate{links[i].gate};
  }
}

template <class Handle>
std::optional<Handle> find_handle(const NameIndex& index, std::string_view name) {
  const auto found = index.find(name);
  return found != index.end() ? std::optional(Handle{found->second}) : std::nullopt;
}

std::string path_of(const SpecError::Place& place) {
  return formatted("{}{}{}{}", place.list, place.index ? formatted("[{}]", *place.index) : "",
                   place.key.empty() ? "" : ".", place.key);
}

}  // namespace

Node EconomySpec::add_node(std::string name) {
  nodes.push_back(std::move(name));
  return static_cast<Node>(nodes.size() - 1);
}

Gate EconomySpec::add_gate(std::string name) {
  gates.push_back(std::move(name));
  return static_cast<Gate>(gates.size() - 1);
}

SpecError::SpecError(const Place& at, std::string why)
    : Error(formatted("{}: {}", path_of(at), why)), place(at), cause(std::move(why)) {}

Economy define_economy(const EconomySpec& spec) {
  if (spec.nodes.empty()) throw SpecError({"nodes"}, "an economy needs at least one node");
  expect_at_most("nodes", spec.nodes.size(), limits::economy_nodes);
  expect_at_most("gates", spec.gates.size(), limits::economy_gates);
  expect_at_most("edges", spec.edges.size(), limits::economy_edges);
  auto graph = std::make_shared<Graph>();
  graph->node_names = ElementNames(spec.nodes);
  graph->nodes = graph->node_names.list();
  graph->gates = spec.gates;
  graph->node_index = index_names("nodes", graph->nodes);
  graph->gate_index = index_names("gates", graph->gates);
  const std::vector<Link> links = resolve_edges(spec, *graph);
  order_nodes(*graph, links);
  order_edges(*graph, spec, links);
  detail::lay_out(*graph);
  return Economy(std::move(graph));
}

std::span<const std::string> Economy::nodes() const { return graph_->nodes; }
std::span<const std::string> Economy::gates() const { return graph_->gates; }
std::span<const Node> Economy::order() const { return graph_->order; }
std::span<const Edge> Economy::edges() const { return graph_->edges; }
std::size_t Economy::depth() const { return graph_->depth; }

std::optional<Node> Economy::find_node(std::string_view name) const {
  return find_handle<Node>(graph_->node_index, name);
}

std::optional<Gate> Economy::find_gate(std::string_view name) const {
  return find_handle<Gate>(graph_->gate_index, name);
}

Node Economy::node(std::string_view name) const {
  if (const std::optional<Node> found = find_node(name)) return *found;
  throw Error(no_such("node", name, graph_->nodes));
}

Gate Economy::gate(std::string_view name) const {
  if (const std::optional<Gate> found = find_gate(name)) return *found;
  throw Error(no_such("gate", name, graph_->gates));
}

const std::string& Economy::name(Node node) const {
  return graph_->nodes[detail::checked_index(*graph_, node)];
}

const std::string& Economy::name(Gate gate) const {
  return graph_->gates.at(static_cast<std::size_t>(gate));
}

Stocks zero_stocks(const Economy& economy) {
  Stocks stocks = Stocks::filled(economy.nodes().size(), 0);
  stocks.element_names = economy.graph().node_names;
  return stocks;
}

GateRatios open_gates(const Economy& economy) {
  return GateRatios::filled(economy.gates().size(), 1);
}

std::size_t degree_of(const Economy& economy, Node node) {
  return economy.graph().degrees[detail::checked_index(economy.graph(), node)];
}

}  // namespace reprise::economy
