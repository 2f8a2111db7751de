// The offline curve, schedules and crossings.
#include <economy/worlds.hpp>
#include <reprise/base/limits.hpp>

namespace reprise::economy {
namespace {

using ::testing::Optional;

TEST(Offline, IsUncappedThenSoftThenFlat) {
  const OfflineCurve curve{100, 0.5, 1600};
  EXPECT_EQ(offline_credit(-5, curve), 0);
  EXPECT_EQ(offline_credit(100, curve), 100);
  EXPECT_EQ(offline_credit(400, curve), 200);
  EXPECT_EQ(offline_credit(3e7, curve), 400);
  EXPECT_EQ(max_offline_credit(curve), 400);
  EXPECT_EQ(offline_elapsed(60, curve), 60);
  EXPECT_EQ(offline_elapsed(200, curve), 400);
  EXPECT_EQ(offline_elapsed(400, curve), 1600);
  EXPECT_EQ(offline_elapsed(400.001, curve), inf);
  // At both knots, the rate is that of the next second.
  EXPECT_EQ(offline_credit_rate(99, curve), 1);
  EXPECT_EQ(offline_credit_rate(100, curve), 0.5);
  EXPECT_EQ(offline_credit_rate(400, curve), 0.25);
  EXPECT_EQ(offline_credit_rate(1600, curve), 0);
  EXPECT_NEAR(max_offline_credit({}) / 3600, 10.4, 0.05);
}

TEST(Offline, NamesTheFieldThatIsWrong) {
  EXPECT_THAT(error_of([] { offline_credit(1, {0, 0.5, 9}); }), HasSubstr("uncapped_seconds must"));
  EXPECT_THAT(error_of([] { offline_elapsed(1, {1, 1.5, 9}); }), HasSubstr("exponent must"));
  EXPECT_THAT(error_of([] { max_offline_credit({5, 0.5, 4}); }), HasSubstr("flat_after_seconds"));
  EXPECT_THAT(error_of([] { offline_credit_rate(nan, {}); }), HasSubstr("elapsed_seconds"));
}

TEST(Offline, SurvivesARatioThatOverflows) {
  const OfflineCurve curve{1e-300, 0.5, 1e300};
  EXPECT_THAT(offline_credit(1e200, curve), close_to(1e-50));
  EXPECT_THAT(offline_elapsed(1e-50, curve), close_to(1e200));
  EXPECT_THAT(offline_credit_rate(1e200, curve), close_to(5e-251));
}

RC_GTEST_PROP(Offline, CreditNeverExceedsTheTimeAndHasAnInverse, ()) {
  Rng rng = any_rng();
  const OfflineCurve curve = random_curve(rng);
  for (const double elapsed : {curve.flat_after_seconds * rng.unit(), curve.flat_after_seconds,
                               std::nextafter(curve.uncapped_seconds, inf)}) {
    const double credit = offline_credit(elapsed, curve);
    RC_ASSERT(credit <= elapsed);
    RC_ASSERT(std::abs(offline_elapsed(credit, curve) - elapsed) <= 1e-12 * elapsed);
  }
}

RC_GTEST_PROP(Offline, ManyCreditsAtOnceHaveTheSameBits, ()) {
  Rng rng = any_rng();
  const OfflineCurve curve = random_curve(rng);
  std::vector<double> times(rng.below(80U));
  for (double& time : times) time = curve.flat_after_seconds * (1.2 * rng.unit() - 0.1);
  std::vector<double> credits(times.size());
  offline_credits(times, curve, credits);
  for (std::size_t i = 0; i < times.size(); ++i) {
    RC_ASSERT(credits[i] == offline_credit(times[i], curve));
  }
}

RC_GTEST_PROP(Offline, IsNeverNaN, ()) {
  Rng rng = any_rng();
  const double knot = std::max(5e-324, std::abs(hostile_finite(rng)));
  const double exponent = std::clamp(std::abs(hostile_finite(rng)), 5e-324, 1.0);
  const OfflineCurve curve{knot, exponent, std::max(knot, std::abs(hostile_finite(rng)))};
  const double seconds = std::abs(hostile_finite(rng));
  RC_ASSERT(offline_credit(seconds, curve) <= seconds);
  RC_ASSERT(offline_elapsed(seconds, curve) >= 0);
  RC_ASSERT(offline_credit_rate(seconds, curve) <= 1);
}

TEST(Schedule, WarpsTheWholeAbsenceOnce) {
  World world(lamp_spec(), {2, 1000, 0}, {0});
  CatchUp plan{0, 900, OfflineCurve{100, 0.5, 1600}, {{0, {0}}, {100, {1}}, {400, {0.5}}}};
  // The phases are credited 100, 100 and 100 seconds.
  EXPECT_EQ(world.over(plan), (Stocks{2, 850, 1200}));
  EXPECT_THAT(world.flow.rates(), ::testing::Contains(-0.25));
  const EpochMillis back = noon.plus_ms(9e5);
  EXPECT_EQ(advance_over(world.economy, world.ledger, world.flow, plan, noon.plus_ms(-1)),
            world.ledger);
  plan.from_seconds = 900;
  EXPECT_EQ(advance_over(world.economy, world.ledger, world.flow, plan, back),
            reanchor(world.ledger, back));
}

TEST(Schedule, NeverVisitsAPhasePastTheFlat) {
  int builds = 0;
  World world({{"x"}, {}, {{{}, "x", 1, {}, [&](const Stocks&) { return ++builds > 0; }}}}, {0});
  CatchUp plan{0, 3e7, OfflineCurve{10, 1, 30}};
  for (std::size_t i = 0; i <= limits::schedule_phases; ++i) {
    plan.phases.push_back({10.0 * static_cast<double>(i)});
  }
  builds = 0;
  EXPECT_EQ(world.over(plan), Stocks{30});
  EXPECT_EQ(builds, 3);
  plan.curve.reset();
  EXPECT_THAT(error_of([&] { world.over(plan); }),
              HasSubstr("the limit for one catch-up is 1000000"));
  EXPECT_EQ(builds, 3);
}

TEST(Schedule, RefusesABadPlan) {
  World world(chain(2), {1, 0});
  const auto fault = [&](const CatchUp& plan) { return error_of([&] { world.over(plan); }); };
  EXPECT_THAT(fault({0, 9}), HasSubstr("at least one"));
  EXPECT_THAT(fault({0, 9, {}, {{1}}}), HasSubstr("phases[0].at_seconds must be 0"));
  EXPECT_THAT(fault({0, 9, {}, {{0}, {4}, {4}}}), HasSubstr("phases[2].at_seconds"));
  EXPECT_THAT(fault({0, 9, {}, {{0}, {nan}}}), HasSubstr("phases[1].at_seconds"));
  EXPECT_THAT(fault({-1, 9, {}, {{0}}}), HasSubstr("from_seconds"));
  EXPECT_THAT(fault({0, inf, {}, {{0}}}), HasSubstr("span_seconds"));
  world.ledger.stocks = {1e308, 0};
  EXPECT_THAT(fault({0, 9, {}, {{0}}}), HasSubstr(R"("n1" must be finite)"));
}

CatchUp random_plan(Rng& rng) {
  CatchUp plan;
  if (rng.chance(0.7)) plan.curve = random_curve(rng);
  const double step = plan.curve ? plan.curve->uncapped_seconds : 5;
  for (int count = 1 + rng.below(8); count > 0; --count) {
    plan.phases.push_back({plan.span_seconds, {rng.unit(), 1.0 * (count % 2)}});
    plan.span_seconds += step * (0.1 + 3 * rng.unit());
  }
  return plan;
}

RC_GTEST_PROP(Schedule, ResumesFromAnyPoint, ()) {
  Rng rng = any_rng();
  EconomySpec spec = random_spec(rng);
  for (EdgeSpec& edge : spec.edges) edge.per = std::abs(edge.per);
  World world(spec, random_stocks(rng, spec), {1, 1});
  CatchUp plan = random_plan(rng);
  const Stocks whole = world.over(plan);
  const bool at_boundary = rng.chance(0.5);
  CatchUp part = plan;
  part.span_seconds = at_boundary ? plan.phases.back().at_seconds : plan.span_seconds * rng.unit();
  world.ledger.stocks = world.over(part);
  plan.from_seconds = part.span_seconds;
  const Stocks resumed = world.over(plan);
  for (const Node node : world.economy.order()) {
    RC_ASSERT(std::abs(resumed[node] - whole[node]) <= (at_boundary ? 0 : 1e-12 * whole[node]));
  }
}

TEST(Crossing, FindsTheFirstInEitherDirection) {
  World world(lamp_spec(), {2, 10, 0}, {1});
  EXPECT_EQ(world.reaches("oil", 0), 10);
  EXPECT_EQ(world.reaches("oil", 0, 10), 10);
  EXPECT_EQ(world.reaches("oil", 0, 9.99), std::nullopt);
  EXPECT_EQ(world.reaches("oil", 10, 0), 0);
  EXPECT_EQ(world.reaches("oil", 11, inf), std::nullopt);
  EXPECT_EQ(world.reaches("coin", 6), 1.5);
  EXPECT_EQ(world.reaches("lamp", 3), std::nullopt);
  build_flow(world.economy, world.ledger.stocks, {0.5}, world.flow);
  EXPECT_EQ(world.reaches("oil", 0), 20);
  // (t - 1)(t - 2), then (t - 1)(t - 2)(t - 3)(t - 4), then (t - 1)^3, then t^2 + 1.
  EXPECT_THAT(World(chain(3), {2, -3, 2}).reaches("n2", 0), Optional(close_to(1)));
  EXPECT_THAT(World(chain(5), {24, -60, 70, -50, 24}).reaches("n4", 0), Optional(close_to(1)));
  EXPECT_NEAR(World(chain(4), {6, -6, 3, -1}).reaches("n3", 0).value(), 1, 1e-4);
  EXPECT_EQ(World(chain(3), {2, 0, 1}).reaches("n2", 0, inf), std::nullopt);
  EXPECT_THAT(error_of([&] { world.reaches("oil", nan); }), HasSubstr("level must be finite"));
  EXPECT_THAT(error_of([&] { world.reaches("oil", 0, nan); }), HasSubstr("horizon_seconds"));
  world.ledger.stocks[Node{0}] = inf;
  EXPECT_THAT(error_of([&] { world.reaches("oil", 0); }), HasSubstr(R"(the flow into "oil")"));
}

TEST(Crossing, SolvesAtTheGreatestDepth) {
  // The first 65 terms of cos t.
  Stocks stocks = Stocks::filled(65, 0);
  for (std::uint32_t k = 0; k <= 64; k += 2) stocks[Node{64 - k}] = k % 4 == 0 ? 1 : -1;
  EXPECT_THAT(World(chain(65), stocks).reaches("n64", 0), Optional(close_to(std::acos(0.0))));
}

bool has_passed(double start, double now, double level) {
  return start < level ? now >= level : now <= level;
}

RC_GTEST_PROP(Crossing, IntegrateHasArrivedThenAndNotMuchSooner, ()) {
  Rng rng = any_rng();
  World world = random_world(rng);
  const auto node = static_cast<Node>(world.economy.nodes().size() - 1);
  const double start = world.ledger.stocks[node];
  const double known = ordinary(rng);
  const double level = start + (world.after(known)[node] - start) * 0.9;
  const auto seconds = world.reaches(world.economy.name(node), level, known);
  RC_ASSERT(seconds.has_value());
  RC_ASSERT(has_passed(start, world.after(*seconds)[node], level));
  RC_PRE(std::abs(level - start) > 1e-6 * std::abs(start));
  for (int part = 0; part < 100; ++part) {
    RC_ASSERT(!has_passed(start, world.after(*seconds * part / 100)[node], level));
  }
}

RC_GTEST_PROP(Crossing, EndsOnAnyFiniteInput, ()) {
  Rng rng = any_rng();
  World world = random_world(rng, hostile_finite);
  const auto node = static_cast<Node>(world.economy.nodes().size() - 1);
  const double level = hostile_finite(rng);
  const double horizon = std::abs(hostile_finite(rng));
  const double seconds = world.reaches(world.economy.name(node), level, horizon).value_or(horizon);
  RC_ASSERT(seconds >= 0 && seconds <= horizon);
  const bool arrived = has_passed(world.ledger.stocks[node], world.after(seconds)[node], level);
  RC_ASSERT(arrived == world.reaches(world.economy.name(node), level, horizon).has_value());
}

TEST(HardCase, ACrossingDoesNotDependOnTheHorizon) {
  World world(chain(4), {6, 0, 0, 0});
  EXPECT_THAT(world.reaches("n3", 2, 1e18), Optional(close_to(1.2599210498948732)));
  for (const double horizon : {2.0, 1e3, 1e300, inf}) {
    EXPECT_EQ(world.reaches("n3", 2, horizon), world.reaches("n3", 2, 1e18));
  }
}

TEST(HardCase, ACrossingDoesNotDependOnTheScale) {
  EXPECT_THAT(World(chain(3), {2e160, 0, 0}).reaches("n2", 1e162), Optional(close_to(10)));
  EXPECT_THAT(World(chain(3), {2e-170, 0, 0}).reaches("n2", 1e-168), Optional(close_to(10)));
  EXPECT_THAT(World(chain(4), {6e160, 0, -3e160, 1e160}).reaches("n3", 0),
              Optional(close_to(0.34729635533386)));
  EXPECT_THAT(World(chain(2), {1e306, -1e308}).reaches("n1", 1e308), Optional(close_to(200)));
}

TEST(HardCase, ACrossingOnAPhaseBoundaryIsFound) {
  World world({{"l", "x"}, {}, {{{}, "l", 1}, {"l", "x", -0.02}}}, {0, 123.21});
  const auto crossing = solve_crossing_over(world.economy, world.ledger, world.flow,
                                            {0, 1000, {}, {{0}, {111}}}, Node{1}, 0);
  EXPECT_THAT(crossing.value().real_seconds, close_to(111));
}

TEST(HardCase, ACommitAtTheCrossingLandsOnTheLevel) {
  World world({{"x"}, {}, {{{}, "x", -0.3}}}, {7});
  EXPECT_FALSE(advance_to_crossing(world.economy, world.ledger, world.flow, Node{0}, 0, 20));
  const Crossed crossed =
      advance_to_crossing(world.economy, world.ledger, world.flow, Node{0}, 0, 1000).value();
  EXPECT_THAT(crossed.seconds, close_to(7 / 0.3));
  EXPECT_EQ(crossed.ledger, (Ledger{{0}, noon.plus_ms(crossed.seconds * 1000)}));
  world.ledger = crossed.ledger;
  EXPECT_EQ(world.reaches("x", 0), 0);
}

TEST(Crossing, OverAScheduleIsToldInBothClocks) {
  World world(lamp_spec(), {2, 200, 0}, {0});
  CatchUp plan{0, 1e6, OfflineCurve{100, 0.5, 1600}, {{0, {0}}, {100, {1}}, {1500, {0}}}};
  const auto solve = [&] {
    return solve_crossing_over(world.economy, world.ledger, world.flow, plan, Node{1}, 0);
  };
  const Crossing crossing = solve().value();
  EXPECT_EQ(crossing.credited_seconds, 300);
  EXPECT_EQ(crossing.real_seconds, 900);
  EXPECT_EQ(crossing.phase, 1U);
  EXPECT_THAT(world.flow.rates(), ::testing::Contains(-0.5));
  plan.from_seconds = 400;
  EXPECT_FALSE(solve());
}

RC_GTEST_PROP(Crossing, AdvanceOverHasArrivedAtTheSolvedInstant, ()) {
  Rng rng = any_rng();
  World world = random_world(rng);
  CatchUp plan = random_plan(rng);
  plan.from_seconds = plan.span_seconds * rng.unit() / 4;
  const auto node = static_cast<Node>(world.economy.nodes().size() - 1);
  const double start = world.ledger.stocks[node];
  const double end = world.over(plan)[node];
  RC_PRE(end != start);
  const double level = rng.chance(0.3) ? end : start + (end - start) * rng.unit();
  const auto crossing =
      solve_crossing_over(world.economy, world.ledger, world.flow, plan, node, level);
  RC_ASSERT(crossing.has_value());
  RC_ASSERT(crossing->real_seconds >= plan.from_seconds &&
            crossing->real_seconds <= plan.span_seconds);
  plan.span_seconds = crossing->real_seconds;
  RC_ASSERT(has_passed(start, world.over(plan)[node], level));
}

}  // namespace
}  // namespace reprise::economy
