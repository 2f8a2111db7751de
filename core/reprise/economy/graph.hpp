// What a game declares about its economy, and the validated graph that comes of it.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/economy/stocks.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::economy {

/// A multiplier that build_flow reads once, and that then holds until the next build_flow. Key it
/// on what changes only when the player acts. If it reads a stock that the graph produces, the
/// answer depends on how often you commit.
using Scale = std::function<double(const Stocks&)>;

/// d(to)/dt += rate × stock(from), or just the rate where there is no `from`. The edge takes
/// nothing out of `from`: a drain is an edge with a negative `per`.
struct EdgeSpec {
  std::optional<std::string> from{};
  std::string to{};
  double per = 0;
  std::optional<std::string> gate{};
  Scale scale{};
};

struct EconomySpec {
  /// Stocks are held and hashed in this order. After a load, align_stocks restores it.
  std::vector<std::string> nodes{};
  std::vector<std::string> gates{};
  /// In any order: it changes no bit.
  std::vector<EdgeSpec> edges{};

  /// Each declares a name and gives its handle, which a scale can then capture.
  Node add_node(std::string name);
  Gate add_gate(std::string name);
};

/// A fault in a spec, with its place in parts so that the reader of a file can add the line.
class SpecError : public Error {
 public:
  struct Place {
    std::string_view list;
    std::optional<std::size_t> index{};
    std::string_view key{};
  };
  SpecError(const Place& at, std::string why);

  Place place;
  std::string cause;
};

struct Edge {
  std::optional<Node> from;
  Node to;
  double per;
  std::optional<Gate> gate;
  Scale scale;
  std::uint32_t declared;  ///< Its place in the spec.
  std::uint32_t slot;      ///< Its place in Flow::rates().
};

namespace detail {
struct Graph;
}

/// A graph with no cycle. It never changes and is cheap to copy, so any number of worlds and
/// threads can share one.
class Economy {
 public:
  /// Names, in declared order.
  std::span<const std::string> nodes() const;
  std::span<const std::string> gates() const;
  /// Producers come before what they feed; ties go by declaration.
  std::span<const Node> order() const;
  /// In the order in which they are summed.
  std::span<const Edge> edges() const;
  /// The largest degree.
  std::size_t depth() const;

  /// These throw Error, with the nearest name, if there is no such node or gate.
  Node node(std::string_view name) const;
  Gate gate(std::string_view name) const;
  std::optional<Node> find_node(std::string_view name) const;
  std::optional<Gate> find_gate(std::string_view name) const;
  const std::string& name(Node node) const;
  const std::string& name(Gate gate) const;

  const detail::Graph& graph() const { return *graph_; }

  // There is no move, which would leave an economy without a graph.
  Economy(const Economy&) = default;
  Economy& operator=(const Economy&) = default;
  ~Economy() = default;

 private:
  explicit Economy(std::shared_ptr<const detail::Graph> graph) : graph_(std::move(graph)) {}
  friend Economy define_economy(const EconomySpec& spec);

  std::shared_ptr<const detail::Graph> graph_;
};

/// Validates a spec and orders it, in n log n time. Throws SpecError.
Economy define_economy(const EconomySpec& spec);

Stocks zero_stocks(const Economy& economy);

/// Every gate at 1.
GateRatios open_gates(const Economy& economy);

/// The longest path into the node, a source counting as one edge: 0 is a constant stock, 1 is
/// linear in time, 2 is quadratic.
std::size_t degree_of(const Economy& economy, Node node);

}  // namespace reprise::economy
