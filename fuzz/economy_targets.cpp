#include "fuzz/targets.hpp"

#include <reprise/economy/lattice.hpp>
#include <reprise/economy/spec_file.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/hash.hpp>

namespace reprise::fuzz {
namespace {

using namespace economy;

void expect_acyclic(const Economy& graph) {
  std::vector<std::size_t> rank(graph.nodes().size());
  std::size_t ranked = 0;
  for (const Node node : graph.order()) rank.at(static_cast<std::size_t>(node)) = ++ranked;
  expect(ranked == rank.size(), "the order does not have every node");
  const auto rank_of = [&](Node node) { return rank.at(static_cast<std::size_t>(node)); };
  for (const Edge& edge : graph.edges()) {
    expect(rank_of(edge.to) > (edge.from ? rank_of(*edge.from) : 0), "an edge runs backwards");
  }
}

}  // namespace

void fuzz_economy_spec(std::string_view input) {
  const auto file = unless_refused([&] {
    // An idle game's keys are for its own reader.
    constexpr std::array<std::string_view, 6> others{"gate_rules", "shop",  "day",
                                                     "offline",    "lamps", "prestige"};
    return input.find("\"shop\"") == std::string_view::npos
               ? parse_economy(input, "spec")
               : read_economy(parse_json_object(input, "spec", JsonSyntax::hand_written), others);
  });
  if (!file) return;
  const Economy& graph = file->economy;
  expect_acyclic(graph);
  Flow flow = create_flow(graph);
  const Ledger start{file->stocks, EpochMillis(0)};
  const EpochMillis later(60'000);
  // Rates and stocks may overflow, which is a refusal.
  const auto advanced = unless_refused([&] {
    build_flow(graph, start.stocks, open_gates(graph), flow);
    return advance(graph, start, flow, 60, later);
  });
  if (!advanced) return;
  expect_finite_stocks(graph, advanced->stocks);
  Stocks shown = zero_stocks(graph);
  project(graph, start, flow, later, shown);
  expect(hash_of(shown) == hash_of(advanced->stocks), "a projection differs from a commit");
  for (const Node node : graph.order()) {
    expect(degree_of(graph, node) > 0 || shown[node] == start.stocks[node], "a constant moved");
  }
}

void fuzz_lattice_save(std::string_view input) {
  const auto save = unless_refused([&] { return parse_lattice_save(input, "save"); });
  if (!save) return;
  const std::string text = to_text(*save);
  const LatticeSave again = parse_lattice_save(text, "the second save");
  expect(to_text(again) == text, "saving and loading changed a Lattice save");

  EconomySpec spec{save->names};
  for (std::size_t i = 1; i < std::min<std::size_t>(spec.nodes.size(), 4); ++i) {
    spec.edges.push_back({spec.nodes[i - 1], spec.nodes[i], 0.5});
  }
  const auto graph = unless_refused([&] { return define_economy(spec); });
  if (!graph) return;
  const Ledger ledger = ledger_of(*graph, *save);
  // By value: a browser writes -0 as 0.
  expect(ledger_of(*graph, again) == ledger, "saving and loading changed a stock");
  expect(lattice_save_of(*graph, ledger, save->written_at).names == save->names, "a name changed");
  Flow flow = create_flow(*graph);
  build_flow(*graph, ledger.stocks, no_gates, flow);
  if (const auto next =
          unless_refused([&] { return advance(*graph, ledger, flow, 1, ledger.at_ms); })) {
    expect_finite_stocks(*graph, next->stocks);
  }
}

void seal_lattice_save(Json& document) {
  document.set("c", lattice_checksum(JsonView(document)["d"].string()));
}

}  // namespace reprise::fuzz
