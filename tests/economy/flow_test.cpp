// Rates, integration and the ledger.
#include <economy/worlds.hpp>
#include <reprise/economy/workspace.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/to_json.hpp>
#include <support/allocations.hpp>

#include <chrono>

namespace reprise::economy {
namespace {

TEST(Flow, GivesEachOfTwoTiedEdgesItsOwnRate) {
  const EconomySpec spec{{"mill", "flour"},
                         {"wind", "water"},
                         {{"mill", "flour", 2, "wind"}, {"mill", "flour", 2, "water"}}};
  for (const GateRatios& ratios : {GateRatios{1, 0.25}, GateRatios{0.25, 1}}) {
    const World world(spec, {1, 0}, ratios);
    for (const Edge& edge : world.economy.edges()) {
      EXPECT_EQ(world.flow.rates()[edge.slot], 2 * ratios[*edge.gate]);
    }
  }
}

TEST(Ledger, IsSavedWithItsNamesAndFollowsThemIntoAnotherOrder) {
  Ledger saved{zero_stocks(define_economy({{"coin", "gem", "key"}})), noon};
  saved.stocks[Node{0}] = 1e6;
  saved.stocks[Node{1}] = 3;
  saved.stocks[Node{2}] = 7;
  EXPECT_EQ(hash_of(saved), hash_of(Ledger{{1e6, 3, 7}, noon}));
  auto loaded = from_json<Ledger>(parse_json(to_text(to_json(saved)), "save"));

  World later({{"gem", "ore", "coin"}}, {0, 0, 0});
  Stocks out;
  const auto refusal = AllOf(HasSubstr("\"coin\" stands where"), HasSubstr("align_stocks"));
  EXPECT_THAT(error_of([&] { expect_finite_stocks(later.economy, loaded.stocks); }), refusal);
  EXPECT_THAT(error_of([&] { project(later.economy, loaded, later.flow, noon, out); }), refusal);
  EXPECT_THAT(error_of([&] { build_flow(later.economy, loaded.stocks, no_gates, later.flow); }),
              refusal);

  const std::vector<GoneStock> gone = align_stocks(later.economy, loaded.stocks);
  EXPECT_EQ(expect_finite_stocks(later.economy, loaded.stocks), (Stocks{3, 0, 1e6}));
  ASSERT_EQ(gone.size(), 1U);
  EXPECT_EQ(gone[0].node, "key");
  EXPECT_EQ(gone[0].amount, 7);
}

TEST(Ledger, OneThatWasSavedWithoutNamesKeepsItsPlacesAndGainsThem) {
  World world({{"coin", "gem", "ore"}}, {0, 0, 0});
  auto old = from_json<Ledger>(parse_json(R"({"stocks":[5,6,7],"at_ms":0})", "save"));
  EXPECT_THAT(to_text(to_json(advance(world.economy, old, world.flow, 1, noon))),
              HasSubstr(R"({"names":["coin","gem","ore"],"values":[5)"));

  Stocks fewer{5, 6};
  EXPECT_TRUE(align_stocks(world.economy, fewer).empty());
  EXPECT_EQ(fewer, (Stocks{5, 6, 0}));
  old.stocks.push_back(8);
  EXPECT_THAT(error_of([&] { static_cast<void>(align_stocks(world.economy, old.stocks)); }),
              HasSubstr("no names"));
}

TEST(Flow, IntegratesAChainInClosedFormWithoutConsumingOrClamping) {
  World world(chain(4), {6, 0, 0, 0});
  EXPECT_EQ(world.after(3), (Stocks{6, 18, 27, 27}));
  EXPECT_EQ(world.after(0), world.ledger.stocks);
  EXPECT_EQ(world.after(-5), world.ledger.stocks);
  EXPECT_EQ(World(lamp_spec(), {2, 10, 0}, {1}).after(30), (Stocks{2, -20, 120}));
  EXPECT_EQ(World(lamp_spec(), {2, 10, 0}, {0}).after(30), (Stocks{2, 10, 120}));
  EXPECT_EQ(World({{"rent"}, {}, {{{}, "rent", -2}}}, {1}).after(4), Stocks{-7});
  EXPECT_EQ(World({{"rock"}}, {1}).after(4), Stocks{1});
  EXPECT_THAT(error_of([&] { world.after(nan); }), HasSubstr("seconds must be finite, not NaN"));
}

TEST(Flow, RatesAreTheDerivativeNowAndMayOverwriteTheStocks) {
  World world(chain(3, 2), {1, 5, 0});
  Stocks stocks = world.ledger.stocks;
  rates_of(world.economy, stocks, world.flow, stocks);
  EXPECT_EQ(stocks, (Stocks{0, 2, 10}));
  EXPECT_GT(world.after(60)[Node{2}], 60 * stocks[Node{2}]);
}

TEST(Flow, ReadsAScaleOncePerBuildWithTheStocks) {
  EconomySpec spec;
  const Node press = spec.add_node("press");
  const Node coin = spec.add_node("coin");
  const Gate power = spec.add_gate("power");
  int calls = 0;
  spec.edges.push_back({.to = "coin", .per = 0.1, .gate = "power", .scale = [&](const Stocks& now) {
                          ++calls;
                          return now[press];
                        }});
  World world(spec, {3, 0}, {0.7});
  EXPECT_THAT(world.flow.rates(), ElementsAre(0.1 * 3 * 0.7));
  world.ledger.stocks[press] = 100;
  EXPECT_EQ(world.after(1)[coin], 0.1 * 3 * 0.7);
  EXPECT_EQ(calls, 1);

  GateRatios ratios = open_gates(world.economy);
  const auto build = [&] { build_flow(world.economy, world.ledger.stocks, ratios, world.flow); };
  world.ledger.stocks[press] = inf;
  EXPECT_THAT(error_of(build), HasSubstr(R"(the scale of edges[0] (source -> "coin") must be)"));
  EXPECT_THAT(error_of([&] { world.after(1); }), HasSubstr("call build_flow first"));
  ratios[power] = nan;
  EXPECT_THAT(error_of(build), HasSubstr(R"(gate "power" must be finite)"));
  ratios = no_gates;
  EXPECT_THAT(error_of(build), HasSubstr("has 1 gate, but was given 0 ratios"));
}

RC_GTEST_PROP(Flow, IntervalsCompose, ()) {
  Rng rng = any_rng();
  EconomySpec spec = random_spec(rng);
  World world(spec, random_stocks(rng, spec), {0.85, 0.1});
  const double first = ordinary(rng);
  const double second = ordinary(rng);
  // With no drains, the same economy bounds every term of the sum.
  for (EdgeSpec& edge : spec.edges) edge.per = std::abs(edge.per);
  const Stocks size = World(spec, world.ledger.stocks, {0.85, 0.1}).after(first + second);
  const Stocks once = world.after(first + second);
  world.ledger.stocks = world.after(first);
  const Stocks twice = world.after(second);
  for (const Node node : world.economy.order()) {
    RC_ASSERT(std::abs(once[node] - twice[node]) <= 1e-12 * size[node]);
  }
}

RC_GTEST_PROP(Flow, TheOrderOfEdgesChangesNoBit, ()) {
  Rng rng = any_rng();
  EconomySpec spec = random_spec(rng);
  const Stocks start = random_stocks(rng, spec);
  World world(spec, start, {0.85, 0.1});
  for (std::size_t i = spec.edges.size(); i > 1; --i) {
    std::swap(spec.edges[i - 1], spec.edges[rng.below(i)]);
  }
  RC_ASSERT(World(spec, start, {0.85, 0.1}).after(77.7) == world.after(77.7));
}

RC_GTEST_PROP(Flow, AGateEqualsAPremultipliedRate, ()) {
  Rng rng = any_rng();
  EconomySpec spec = chain(7, ordinary(rng));
  spec.edges.push_back({{}, "n2", -ordinary(rng)});
  EconomySpec gated = spec;
  gated.add_gate("power");
  const double ratio = rng.unit();
  for (std::size_t i = 0; i < spec.edges.size(); ++i) {
    if (rng.chance(0.5)) continue;
    gated.edges[i].gate = "power";
    spec.edges[i].per *= ratio;
  }
  const Stocks start = random_stocks(rng, spec);
  RC_ASSERT(World(gated, start, {ratio}).after(50) == World(spec, start).after(50));
}

RC_GTEST_PROP(Flow, TheSlowPathGivesTheSameBitsAndNeverANaN, ()) {
  Rng rng = any_rng();
  World world = random_world(rng);
  const double seconds = ordinary(rng);
  const Stocks quick = world.after(seconds);
  Stocks slow = zero_stocks(world.economy);
  detail::evaluate_wide(*world.flow.workspace(), seconds, slow.data());
  RC_ASSERT(slow == quick);
  for (const double stock : random_world(rng, hostile_finite).after(hostile_finite(rng))) {
    RC_ASSERT(!std::isnan(stock));
  }
}

TEST(HardCase, AResultThatFitsSurvivesItsIntermediates) {
  Stocks first_only = Stocks::filled(61, 0);
  first_only[Node{0}] = 1;
  EXPECT_THAT(World(chain(61, 1e-6), first_only).after(1e8)[Node{60}], close_to(1.20178049365e38));
  EXPECT_THAT(World(chain(2, 1e-30), {1e-300, 0}).after(1e40)[Node{1}], close_to(1e-290));
  EXPECT_THAT(World(chain(3, 1e-200), {1, 0, 0}).after(1e100)[Node{2}], close_to(5e-201));
  EXPECT_THAT(World(chain(3, 1e150), {1, 0, 0}).after(1e-200)[Node{2}], close_to(5e-101));
  EXPECT_THAT(World(chain(2, 1e200), {1e200, 0}).after(1e-150)[Node{1}], close_to(1e250));
  const EconomySpec scaled{
      {"x"}, {"g"}, {{{}, "x", 1e200, "g", [](const Stocks&) { return 1e200; }}}};
  EXPECT_THAT(World(scaled, {0}, {1e-250}).flow.rates()[0], close_to(1e150));
  EXPECT_EQ(World(scaled, {0}, {0}).flow.rates()[0], 0);
}

TEST(HardCase, TiedEdgesSumInOrderOfRate) {
  EconomySpec spec{
      {"x"}, {"a", "b", "c"}, {{{}, "x", 1, "a"}, {{}, "x", 1, "b"}, {{}, "x", 1, "c"}}};
  EXPECT_EQ(World(spec, {0}, {0.1, 0.2, 0.3}).after(1), Stocks{0.1 + 0.2 + 0.3});
  std::reverse(spec.edges.begin(), spec.edges.end());
  EXPECT_EQ(World(spec, {0}, {0.1, 0.2, 0.3}).after(1), Stocks{0.1 + 0.2 + 0.3});
}

TEST(HardCase, AFlowOfAnotherEconomyIsRefused) {
  World world(chain(2), {1, 0});
  world.flow = World(chain(2, 5), {1, 0}).flow;
  EXPECT_THAT(error_of([&] { world.after(1); }), HasSubstr("not of this economy"));
  EXPECT_THAT(error_of([&] { build_flow(world.economy, {1, 0}, no_gates, world.flow); }),
              HasSubstr("not of this economy"));
  world.flow = Flow();
  EXPECT_THAT(error_of([&] { world.reaches("n1", 1); }), HasSubstr("not of this economy"));
  EXPECT_THAT(error_of([] { World(chain(2), {1, 0, 0}); }), HasSubstr("was given 3 stocks"));
}

TEST(Flow, TwoWorldsShareOneEconomy) {
  World one(lamp_spec(), {2, 10, 0}, {1});
  World two = one;
  build_flow(one.economy, two.ledger.stocks, {0}, two.flow);
  EXPECT_EQ(one.after(4), (Stocks{2, 6, 16}));
  EXPECT_EQ(two.after(4), (Stocks{2, 10, 16}));
}

TEST(Ledger, NoDeltaIsAnInstant) {
  static_assert(!std::is_convertible_v<double, EpochMillis>);
  static_assert(!std::is_convertible_v<EpochMillis, double>);
  static_assert(!std::is_constructible_v<EpochMillis, std::chrono::milliseconds>);
  const Ledger ledger{{}, noon};
  EXPECT_EQ(elapsed_seconds(ledger, noon.plus_ms(1500)), 1.5);
  EXPECT_EQ(elapsed_seconds(ledger, noon.plus_ms(-1500)), 0);
  EXPECT_EQ(elapsed_seconds({{}, EpochMillis(-1e308)}, EpochMillis(1e308)), 2e305);
}

TEST(Ledger, AdvanceCreditsWhatItIsToldAndNeverGoesBack) {
  World world(chain(2), {2, 0});
  const Ledger later = advance(world.economy, world.ledger, world.flow, 3, noon.plus_ms(60'000));
  EXPECT_EQ(later, (Ledger{{2, 6}, noon.plus_ms(60'000)}));
  EXPECT_EQ(advance(world.economy, later, world.flow, 3, noon), later);
  EXPECT_EQ(reanchor(later, noon), (Ledger{{2, 6}, noon}));
  EXPECT_EQ(reanchor(later, noon.plus_ms(1e9)), (Ledger{{2, 6}, noon.plus_ms(1e9)}));
}

TEST(Ledger, OnlyACommitChecksForOverflow) {
  World world(chain(2), {1e308, 0});
  Stocks shown;
  EXPECT_EQ(project(world.economy, world.ledger, world.flow, noon.plus_ms(9000), shown), 9);
  EXPECT_EQ(shown[Node{1}], inf);
  EXPECT_THAT(
      error_of([&] { world.ledger = advance(world.economy, world.ledger, world.flow, 9, noon); }),
      HasSubstr(R"(the stock of "n1" must be finite, not inf)"));
  EXPECT_THAT(error_of([&] { expect_finite_stocks(world.economy, {nan, 0}); }), HasSubstr("n0"));
  EXPECT_EQ(&expect_finite_stocks(world.economy, world.ledger.stocks), &world.ledger.stocks);
}

RC_GTEST_PROP(Ledger, ProjectEqualsIntegrateWhateverCameBefore, ()) {
  Rng rng = any_rng();
  World world = random_world(rng);
  Stocks shown;
  for (int frame = 0; frame < 20; ++frame) {
    if (rng.chance(0.2)) world.ledger.stocks[Node{1}] = ordinary(rng);
    if (rng.chance(0.2))
      build_flow(world.economy, world.ledger.stocks, {rng.unit(), 1}, world.flow);
    const EpochMillis at = noon.plus_ms(rng.below(9000) - 500);
    const double seconds = project(world.economy, world.ledger, world.flow, at, shown);
    RC_ASSERT(shown == World(world).after(seconds));
  }
}

TEST(Ledger, LaterFramesEqualIntegrateAtTheEdgesOfRange) {
  const EconomySpec chain{
      {"a", "b", "c", "d", "e"}, {}, {{"a", "b", 1}, {"b", "c", 1}, {"c", "d", 1}, {"d", "e", 1}}};
  for (const double stock : {1e-250, 1.0, 1e140, 1e200, 1e300}) {
    World world(chain, {stock, -stock, 0, 0, 0}, {});
    const Ledger ledger{world.ledger.stocks, EpochMillis(0)};
    Stocks shown;
    for (const double at_ms : {1.0, 1e-80, 1e-20, 1e9, 1e32, 1e40, 1e90}) {
      const double seconds = project(world.economy, ledger, world.flow, EpochMillis(at_ms), shown);
      EXPECT_EQ(shown, World(world).after(seconds)) << stock << " at " << at_ms;
    }
  }
}

TEST(Ledger, AFrameAllocatesNothing) {
  EconomySpec spec = lamp_spec();
  spec.edges.push_back({"lamp", "coin", 2, "dark", [](const Stocks&) { return 3; }});
  World world(spec, {2, 10, 0}, {1});
  Stocks shown = zero_stocks(world.economy);
  const GateRatios dusk{0.5};
  const std::size_t before = testing::allocation_count();
  for (const double lamps : {2.0, 1e-310, 1e308}) {
    world.ledger.stocks[Node{0}] = lamps;
    build_flow(world.economy, world.ledger.stocks, dusk, world.flow);
    project(world.economy, world.ledger, world.flow, noon.plus_ms(16), shown);
    integrate(world.economy, world.ledger.stocks, world.flow, 60, shown);
    rates_of(world.economy, world.ledger.stocks, world.flow, shown);
    solve_crossing(world.economy, world.ledger.stocks, world.flow, Node{1}, 0, 100);
  }
  EXPECT_EQ(testing::allocation_count(), before);
  world.ledger = advance(world.economy, world.ledger, world.flow, 0, noon);
  EXPECT_EQ(testing::allocation_count(), before + 1);
}

TEST(HardCase, ASavedLedgerOfTheWrongKindIsRefusedByName) {
  const Ledger ledger{{0.1, 7}, noon};
  EXPECT_EQ(from_json<Ledger>(parse_json(to_text(to_json(ledger)), "save")), ledger);
  const auto fault = [](std::string_view text) {
    return error_of([&] { from_json<Ledger>(parse_json(text, "save")); });
  };
  EXPECT_THAT(fault(R"({"stocks":[1,null],"at_ms":0})"), HasSubstr("stocks[1]"));
  EXPECT_THAT(fault(R"({"stocks":[1,"7"],"at_ms":0})"), HasSubstr("stocks[1]"));
  EXPECT_THAT(fault(R"({"stocks":[1],"at_ms":)" + to_text(to_json(nan)) + "}"), HasSubstr("at_ms"));
  EXPECT_THAT(error_of([] { noon.plus_ms(nan); }), HasSubstr("must be finite"));
}

}  // namespace
}  // namespace reprise::economy
