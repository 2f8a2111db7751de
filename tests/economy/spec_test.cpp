// Specs in C++ and in files, and Lattice saves.
#include <economy/worlds.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/limits.hpp>

namespace reprise::economy {
namespace {

std::string fault_in(const EconomySpec& spec) {
  return error_of([&] { define_economy(spec); });
}

std::string fault_in_file(std::string_view text) {
  return error_of([&] { parse_economy(text, "town.json"); });
}

TEST(Graph, OrdersByDeclarationAmongTheReady) {
  const Economy economy =
      define_economy({{"coin", "ore", "mine", "idol"},
                      {},
                      {{"ore", "coin", 1}, {"mine", "ore", 1}, {{}, "idol", 1}}});
  EXPECT_THAT(economy.order(), ElementsAre(Node{2}, Node{1}, Node{0}, Node{3}));
  EXPECT_EQ(economy.depth(), 2U);
  EXPECT_EQ(degree_of(economy, economy.node("mine")), 0U);
  EXPECT_EQ(degree_of(economy, economy.node("idol")), 1U);
  EXPECT_EQ(degree_of(economy, economy.node("coin")), 2U);
  EXPECT_EQ(zero_stocks(economy), (Stocks{0, 0, 0, 0}));
  std::vector<std::uint32_t> declared;
  for (const Edge& edge : economy.edges()) declared.push_back(edge.declared);
  EXPECT_THAT(declared, ElementsAre(2, 1, 0));
  EXPECT_THAT(error_of([&] { economy.node("cion"); }), HasSubstr(R"(did you mean "coin")"));
  EXPECT_THAT(error_of([&] { degree_of(economy, Node{4}); }), HasSubstr("not of this economy"));
  static_assert(!std::is_default_constructible_v<Economy> && !std::is_aggregate_v<Economy>);
  static_assert(!std::is_convertible_v<Gate, Node> && !std::is_convertible_v<int, Node>);
}

TEST(Graph, NamesThePathTheNodeAndBothFixes) {
  EXPECT_THAT(
      fault_in({{"oil"}, {}, {{{}, "oil", 1}, {{}, "oyl", 1}}}),
      AllOf(HasSubstr(R"(edges[1].to: "oyl")"), HasSubstr(R"(add it to "nodes", or correct)"),
            HasSubstr(R"(did you mean "oil")")));
  EXPECT_THAT(fault_in({{"oil"}, {}, {{"well", "oil", 1}}}), HasSubstr(R"(edges[0].from: "well")"));
  EXPECT_THAT(fault_in({{"oil"}, {}, {{{}, "oil", 1, "dark"}}}),
              AllOf(HasSubstr(R"(edges[0].gate: "dark")"), HasSubstr(R"(add it to "gates", or)")));
  EXPECT_THAT(fault_in({{"oil"}, {}, {{{}, "oil", nan}}}),
              AllOf(HasSubstr("edges[0].per"), HasSubstr(R"("oil" must be finite)")));
  EXPECT_THAT(fault_in({{"oil"}, {}, {{"oil", "oil", 1}}}), HasSubstr(R"("oil" -> "oil")"));
  EXPECT_THAT(fault_in({{"a", "b", "a"}}), HasSubstr(R"(nodes[2]: "a" is already nodes[0])"));
  EXPECT_THAT(fault_in({{"a"}, {"g", "g"}}), HasSubstr("gates[1]"));
  EXPECT_THAT(fault_in({{""}}), HasSubstr("nodes[0]: a name cannot be empty"));
  EXPECT_THAT(fault_in({}), HasSubstr("at least one node"));
}

TEST(Graph, PrintsACycleInFlowOrderWithoutItsTails) {
  EXPECT_THAT(
      fault_in({{"out", "c", "a", "b", "in"},
                {},
                {{"a", "b", 1}, {"in", "a", 1}, {"c", "a", 1}, {"b", "c", 1}, {"b", "out", 1}}}),
      HasSubstr(R"(edges[3]: "c" -> "a" -> "b" -> "c" is a cycle)"));
  EconomySpec ring = chain(20'000);
  ring.edges.push_back({"n19999", "n0", 1});
  EXPECT_THAT(fault_in(ring), HasSubstr(R"("n99" -> (19900 more) -> "n0" is a cycle)"));
}

TEST(Graph, RefusesWhatIsPastALimit) {
  EXPECT_EQ(define_economy(chain(65)).depth(), 64U);
  EXPECT_THAT(fault_in(chain(66)),
              HasSubstr(R"("n65" has 65 edges, and the limit on depth is 64)"));
  EXPECT_THAT(fault_in({std::vector<std::string>(limits::economy_nodes + 1)}),
              HasSubstr("nodes: there are 1000001, and the limit is 1000000"));
  EXPECT_THAT(fault_in({{"a"}, std::vector<std::string>(limits::economy_gates + 1)}),
              HasSubstr("gates: there are 10001"));
  EXPECT_THAT(fault_in({{"a"}, {}, std::vector<EdgeSpec>(limits::economy_edges + 1)}),
              HasSubstr("edges: there are 1000001"));
  EXPECT_THAT(fault_in_file(std::string(limits::data_file_bytes + 1, ' ')), HasSubstr("the limit"));
}

TEST(Graph, TakesAHundredThousandNodesFromAFile) {
  std::string nodes = R"("hub")";
  std::string edges;
  for (int i = 0; i < 100'000; ++i) {
    nodes += ",\"" + std::to_string(i) + '"';
    edges += R"({"from":"hub","to":")" + std::to_string(i) + R"(","per":2},)";
  }
  EconomyFile file = parse_economy(
      R"({"stocks":{"hub":3},"nodes":[)" + nodes + R"(],"edges":[)" + edges + "]}", "wide.json");
  Flow flow = create_flow(file.economy);
  build_flow(file.economy, file.stocks, no_gates, flow);
  integrate(file.economy, file.stocks, flow, 7, file.stocks);
  EXPECT_EQ(std::count(file.stocks.begin(), file.stocks.end(), 42.0), 100'000);
}

TEST(SpecFile, GivesFileLineAndPathAndChecksTheKindFirst) {
  const auto with_edge = [](const std::string& edge) {
    return fault_in_file("{\"nodes\": [\"lamp\", \"oil\"],\n \"edges\": [\n" + edge + "]}");
  };
  EXPECT_THAT(with_edge(R"({"to": "oyl", "per": 1})"),
              HasSubstr(R"(town.json:3: edges[0].to: "oyl" is not a declared node)"));
  EXPECT_THAT(with_edge(R"({"to": 7, "per": 1})"), HasSubstr("expected a node's name, found 7"));
  EXPECT_THAT(with_edge(R"({"from": null, "to": "oil", "per": 1})"),
              HasSubstr(R"(or no "from" at all)"));
  EXPECT_THAT(with_edge(R"({"to": "oil", "per": "1"})"),
              AllOf(HasSubstr("edges[0].per: expected a number"), HasSubstr(R"(-> "oil")")));
  EXPECT_THAT(with_edge(R"({"form": "lamp", "to": "oil", "per": 1})"),
              HasSubstr(R"(did you mean "from")"));
  EXPECT_THAT(with_edge(R"("lamp")"), HasSubstr("edges[0]: expected an object"));
  EXPECT_THAT(with_edge("{\"from\":\"oil\",\"to\":\"lamp\",\"per\":1},\n"
                        "{\"from\":\"lamp\",\"to\":\"oil\",\"per\":1}"),
              HasSubstr(R"(town.json:3: edges[0]: "lamp" -> "oil" -> "lamp")"));
  EXPECT_THAT(fault_in_file(R"({"nodes": "oil", "edges": []})"), HasSubstr("a list of names"));
  EXPECT_THAT(fault_in_file(R"({"nodes": ["a"], "edges": [], "stocks": {"a": null}})"),
              HasSubstr("stocks.a: expected a number"));
  EXPECT_THAT(fault_in_file(R"({"nodes": ["a"], "edges": [], "stock": {}})"),
              HasSubstr(R"(did you mean "stocks")"));
}

std::string scaled_spec(const std::string& scale) {
  return "\xEF\xBB\xBF// A comment.\r\n"
         R"({"nodes": ["press", "coin",], "edges": [{"to": "coin", "per": 1, "scale": )" +
         scale + "}]}";
}

double scale_at(const std::string& scale, double presses) {
  return parse_economy(scaled_spec(scale), "town.json").economy.edges()[0].scale({presses, 0});
}

TEST(SpecFile, HasFourKindsOfScaleAndTheirProducts) {
  const std::string milestones =
      R"({"kind": "milestones", "of": "press", "thresholds": [10, 20], "multiplier": 3})";
  const std::string root = R"({"kind": "sqrt", "of": "press", "plus": 1, "times": 2})";
  const std::string threshold = R"({"kind": "threshold", "of": "press", "at": 5, "above": 4})";
  const std::string table = R"({"kind": "table", "of": "press", "points": [[2, 10], [6, 30]])";
  EXPECT_EQ(scale_at(milestones, 9), 1);
  EXPECT_EQ(scale_at(milestones, 20), 9);
  EXPECT_EQ(scale_at(root, 16), 9);
  EXPECT_EQ(scale_at(threshold, 4), 0);
  EXPECT_EQ(scale_at(threshold, 5), 4);
  EXPECT_EQ(scale_at(table + "}", 0), 10);
  EXPECT_EQ(scale_at(table + "}", 5), 10);
  EXPECT_EQ(scale_at(table + "}", 6), 30);
  EXPECT_EQ(scale_at(table + R"(, "interpolate": true})", 5), 25);
  EXPECT_EQ(scale_at("[" + milestones + "," + root + "]", 16), 27);
  EXPECT_THAT(fault_in_file(scaled_spec(R"({"kind": "sqr"})")), HasSubstr(R"(mean "sqrt")"));
  EXPECT_THAT(fault_in_file(scaled_spec(R"({"kind":"table","of":"press","points":[[2,1],[2,1]]})")),
              HasSubstr("points[1][0]: expected a number above the one before"));
}

TEST(HardCase, AScaleInAFileCannotReadAProducedStock) {
  EXPECT_THAT(fault_in_file(scaled_spec(R"({"kind": "sqrt", "of": "coin"})")),
              HasSubstr(R"(town.json:2: edges[0].scale.of: the scale of source -> "coin" reads )"
                        R"("coin", which the graph produces)"));
}

std::string stored(const std::string& name) {
  return read_file(source_path(name), limits::data_file_bytes);
}

TEST(Lattice, WritesSavesBackByteForByte) {
  for (const std::string name : {"ordinary", "non-ascii", "extreme-numbers"}) {
    const std::string text = stored("corpora/lattice/" + name + ".json");
    const LatticeSave save = parse_lattice_save(text, name);
    EXPECT_EQ(to_text(save), text);
    const Economy economy = define_economy({save.names});
    EXPECT_EQ(to_text(lattice_save_of(economy, ledger_of(economy, save), save.written_at)), text);
  }
}

TEST(Lattice, RefusesABadChecksumByName) {
  const std::string text = stored("corpora/lattice/bad-checksum.json");
  EXPECT_THAT(error_of([&] { parse_lattice_save(text, "bad.json"); }),
              HasSubstr(R"(bad.json:1: c: the checksum is "1ae798e1")"));
  EXPECT_EQ(lattice_checksum(""), "ab3e7c0b");
  EXPECT_EQ(lattice_checksum("{}"), "446b98f4");
  EXPECT_EQ(lattice_checksum("🪔"), "ccab590b");
}

TEST(Lattice, PutsArrayIndicesFirstAndFindsStocksByName) {
  const Economy economy = define_economy({{"b", "10", "01", "4294967295", "2", "a\n"}});
  const Ledger ledger{{1, 2, 3, 4, -0.0, 1e21}, noon};
  const std::string text = to_text(lattice_save_of(economy, ledger, noon.plus_ms(5)));
  EXPECT_THAT(text,
              HasSubstr(R"({\"2\":0,\"10\":2,\"b\":1,\"01\":3,\"4294967295\":4,\"a\\n\":1e+21})"));
  const LatticeSave save = parse_lattice_save(text, "save.json");
  EXPECT_EQ(ledger_of(economy, save), ledger);
  EXPECT_EQ(save.written_at, noon.plus_ms(5));
  EXPECT_THAT(error_of([&] { ledger_of(define_economy({{"b"}}), save); }), HasSubstr(R"("2")"));
  EXPECT_THAT(error_of([&] { ledger_of(economy, {.names = {"b"}, .ledger = {{1}, noon}}); }),
              HasSubstr(R"(no stock of "10")"));
}

RC_GTEST_PROP(Lattice, KeepsEveryFiniteNumber, ()) {
  Rng rng = any_rng();
  const LatticeSave save{.names = {"a", "b"},
                         .ledger = {{hostile_finite(rng), ordinary(rng)}, noon}};
  RC_ASSERT(parse_lattice_save(to_text(save), "save.json").ledger.stocks == save.ledger.stocks);
}

TEST(HardCase, ALatticeFieldOfTheWrongKindIsRefusedByName) {
  const auto fault = [](const std::string& state) {
    std::string text = R"({"v":1,"t":0,"n":1,"c":")" + lattice_checksum(state) + R"(","d":)";
    text += reprise::to_text(Json(state));
    return error_of([&] { parse_lattice_save(text + "}", "save.json"); });
  };
  EXPECT_THAT(fault(R"({"stocks":{"oil":null},"atMs":0})"),
              HasSubstr("stocks.oil: expected a number"));
  EXPECT_THAT(fault(R"({"stocks":{"oil":"7"},"atMs":0})"),
              HasSubstr("stocks.oil: expected a number"));
  EXPECT_THAT(fault(R"({"stocks":{"oil":7},"atMs":null})"), HasSubstr("atMs: expected a number"));
  EXPECT_THAT(error_of([] { to_text({.names = {"oil"}, .ledger = {{inf}, noon}}); }),
              HasSubstr(R"("oil" must be finite)"));
}

/// What stands in the page's first block of this language.
std::string block_in_manual(const std::string& language) {
  const std::string page = stored("docs/economy.md");
  const std::size_t start = page.find("```" + language + "\n") + language.size() + 4;
  return page.substr(start, page.find("```", start) - start);
}

TEST(EconomyManual, TheExamplePrintsWhatThePageSays) {
  EXPECT_EQ(testing::Scratch().expect(0, "'" ECONOMY_EXAMPLE "'"), block_in_manual("text"));
  EXPECT_EQ(parse_economy(block_in_manual("jsonc"), "the manual").economy.depth(), 1U);
  EXPECT_THAT(stored("CMakeLists.txt"), HasSubstr("VERSION " + std::string(version()) + " "));
}

}  // namespace
}  // namespace reprise::economy
