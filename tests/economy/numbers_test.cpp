// Costs, capacity, ids, portable math and lanes.
#include <economy/worlds.hpp>
#include <reprise/math/lanes.hpp>
#include <reprise/math/portable.hpp>

#include <mpfr.h>

#include <numbers>

namespace reprise::economy {
namespace {

TEST(Cost, RefusesANegativeCountAndANanThreshold) {
  EXPECT_THAT(error_of([] { cost_of_next({10, 2}, -1); }), HasSubstr("not -1"));
  EXPECT_THAT(error_of([] { bulk_cost({10, 2}, 0, std::int64_t{-2}); }), HasSubstr("not -2"));
  EXPECT_THAT(error_of([] { max_buyable({10, 1}, 0, 100, -1); }), HasSubstr("not -1"));
  EXPECT_THAT(error_of([] { bulk_cost({10, 2}, nan, 1); }), HasSubstr("not NaN"));
  EXPECT_EQ(cost_of_next({10, 2}, 3.0), 80);
  EXPECT_THAT(error_of([] { milestone_multiplier(5, {{1, nan}, 2}); }), HasSubstr("threshold"));
  EXPECT_THAT(error_of([] { milestone_multiplier(nan, {{1}, 2}); }), HasSubstr("not NaN"));
}

TEST(Cost, PricesBatchesOfEverySizeAndGrowth) {
  EXPECT_EQ(cost_of_next({10, 2}, 3), 80);
  EXPECT_EQ(bulk_cost({10, 2}, 3, 0), 0);
  EXPECT_EQ(bulk_cost({100, 1.15}, 7, 1), cost_of_next({100, 1.15}, 7));
  EXPECT_EQ(bulk_cost({10, 2}, 3, 3), 80 + 160 + 320);
  EXPECT_EQ(bulk_cost({10, 1}, 3, 7), 70);
  EXPECT_EQ(bulk_cost({16, 0.5}, 1, 3), 8 + 4 + 2);
  EXPECT_EQ(max_buyable({16, 0.5}, 1, 14, 100), 3U);
  EXPECT_EQ(max_buyable({16, 0.5}, 1, 17, UINT64_MAX), UINT64_MAX);
  EXPECT_EQ(max_buyable({10, 1}, 0, 79, 100), 7U);
  EXPECT_EQ(max_buyable({10, 2}, 0, 1e9, 5), 5U);
  EXPECT_EQ(max_buyable({10, 2}, 0, 1e9, 0), 0U);
  EXPECT_EQ(max_buyable({0, 2}, 0, -1, 5), 0U);
  EXPECT_EQ(max_buyable({10, 2}, 0, nan, 5), 0U);
  EXPECT_THAT(error_of([] { cost_of_next({-1, 2}, 0); }), HasSubstr("base must be"));
  EXPECT_THAT(error_of([] { max_buyable({1, nan}, 0, 1, 1); }), HasSubstr("growth must be"));
}

TEST(Cost, MilestonesMultiplyOnceEach) {
  const Milestones milestones{{10, 20, 35, 50}, 2};
  EXPECT_EQ(milestone_multiplier(9, milestones), 1);
  EXPECT_EQ(milestone_multiplier(10, milestones), 2);
  EXPECT_EQ(milestone_multiplier(4000, milestones), 16);
  EXPECT_THAT(error_of([] { milestone_multiplier(1, {{1}, nan}); }), HasSubstr("multiplier"));
}

void assert_both_sides(const CostCurve& curve, std::uint64_t owned, double budget,
                       std::uint64_t cap) {
  const std::uint64_t count = max_buyable(curve, owned, budget, cap);
  RC_ASSERT(count <= cap);
  RC_ASSERT(bulk_cost(curve, owned, count) <= budget);
  RC_ASSERT(count == cap || budget < bulk_cost(curve, owned, count + 1));
}

RC_GTEST_PROP(Cost, MaxBuyableHoldsOnBothSides, ()) {
  Rng rng = any_rng();
  const CostCurve curve{ordinary(rng), 1 + (rng.unit() - 0.2) * std::pow(10, -15 * rng.unit())};
  const std::uint64_t owned = rng.below(500U);
  const double price = bulk_cost(curve, owned, 1 + rng.below(300U));
  for (const double budget : {price, std::nextafter(price, 0), price * 1e20}) {
    assert_both_sides(curve, owned, budget, 1'000'000'000'000'000);
  }
  const CostCurve wild{std::abs(hostile_finite(rng)),
                       std::max(5e-324, std::abs(hostile_finite(rng)))};
  const std::uint64_t many = rng.next() >> 32;
  assert_both_sides(wild, many >> rng.below(33), std::abs(hostile_finite(rng)), UINT64_MAX);
}

TEST(HardCase, Costs) {
  EXPECT_EQ(max_buyable({100, 1.15}, 1, cost_of_next({100, 1.15}, 1), 1'000'000), 1U);
  EXPECT_EQ(max_buyable({1, 3}, 0, 1e308, 1'000'000), 646U);
  const CostCurve shallow{81, 1.0000000117311765};
  const double budget = 8.454913336913518e27;
  const std::uint64_t count = max_buyable(shallow, 20, budget, 1'000'000'000'000'000);
  EXPECT_LE(bulk_cost(shallow, 20, count), budget);
  EXPECT_GT(bulk_cost(shallow, 20, count + 1), budget);
  EXPECT_EQ(cost_of_next({0, 2}, 1024), 0);
  EXPECT_EQ(bulk_cost({0, 2}, 1024, 2000), 0);
  EXPECT_EQ(cost_of_next({0x1p-1000, 2}, 1500), 0x1p500);
  EXPECT_EQ(cost_of_next({0x1p1000, 0.5}, 1500), 0x1p-500);
  EXPECT_EQ(bulk_cost({0x1p-1000, 2}, 0, 1500), 0x1p500);
  EXPECT_EQ(cost_of_next({1, 2}, UINT64_MAX), inf);
}

TEST(Capacity, AWallCollapsesAndAQueueDoesNot) {
  EXPECT_EQ(capacity_wall(20, 20, 1.5), 1);
  EXPECT_EQ(capacity_wall(20, 25, 1.5), 0.5);
  EXPECT_EQ(capacity_wall(0.1, 0.1 * 1.7, 1.7), 0);
  EXPECT_EQ(capacity_wall(0, 1, 2), 0);
  EXPECT_EQ(capacity_wall(0, 0, 2), 1);
  EXPECT_EQ(capacity_wall(5, nan, 2), 1);
  EXPECT_THAT(error_of([] { capacity_wall(1, 1, 1); }), HasSubstr("blackout_at must be"));
  EXPECT_EQ(capacity_share(20, 80), 0.25);
  EXPECT_EQ(capacity_share(0, 0), 1);
  EXPECT_EQ(capacity_share(-1, 3), 0);
  EXPECT_EQ(capacity_load(20, 18), 0.9);
  EXPECT_EQ(capacity_load(0, 0), 0);
  EXPECT_EQ(capacity_load(0, 1), inf);
}

TEST(HardCase, Capacity) {
  EXPECT_EQ(capacity_wall(1e308, 1.5e308, 2), 0.5);
  EXPECT_EQ(capacity_load(inf, inf), 1);
  EXPECT_GT(capacity_share(5e-324, 10), 0);
}

RC_GTEST_PROP(Capacity, IsNeverNaN, ()) {
  Rng rng = any_rng();
  for (int round = 0; round < 50; ++round) {
    const double supply = hostile(rng);
    const double demand = hostile(rng);
    const double wall =
        capacity_wall(supply, demand, std::max(1 + DBL_EPSILON, hostile_finite(rng)));
    const double share = capacity_share(supply, demand);
    RC_ASSERT(wall >= 0 && wall <= 1);
    RC_ASSERT(share >= 0 && share <= 1 && (share > 0 || !(supply > 0)));
    RC_ASSERT(capacity_load(supply, demand) >= 0);
  }
}

TEST(Ids, AscendAndAreCheckedAgainstTheCounter) {
  static_assert(!std::is_convertible_v<EntityId, std::size_t>);
  IdSource source{41};
  EXPECT_EQ(mint_id(source), EntityId{41});
  EXPECT_EQ(mint_id(source), EntityId{42});
  EXPECT_EQ(as_entity_id(42, source), EntityId{42});
  EXPECT_THAT(error_of([&] { as_entity_id(43, source); }), HasSubstr("was not saved with"));
  for (const double bad : {-1.0, 0.5, nan, 1e300}) {
    EXPECT_THAT(error_of([&] { as_entity_id(bad, source); }), HasSubstr("whole number"));
  }
  source.next = IdSource::most;
  EXPECT_THAT(error_of([&] { mint_id(source); }), HasSubstr("no ids are left"));
}

/// Measures errors against MPFR.
class Judge {
 public:
  Judge() { mpfr_inits2(64, x_, y_, truth_, nullptr); }
  ~Judge() { mpfr_clears(x_, y_, truth_, nullptr); }
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  void pow(double x, double y) {
    mpfr_set_d(x_, x, MPFR_RNDN);
    mpfr_set_d(y_, y, MPFR_RNDN);
    mpfr_pow(truth_, x_, y_, MPFR_RNDN);
    weigh(portable_pow(x, y));
  }
  void atan2(double y, double x) {
    mpfr_set_d(x_, x, MPFR_RNDN);
    mpfr_set_d(y_, y, MPFR_RNDN);
    mpfr_atan2(truth_, y_, x_, MPFR_RNDN);
    weigh(portable_atan2(y, x));
  }
  void sin_and_cos(double x) {
    one(portable_sin, mpfr_sin, x);
    one(portable_cos, mpfr_cos, x);
  }
  void one(double (*ours)(double), int (*exact)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), double x) {
    mpfr_set_d(x_, x, MPFR_RNDN);
    exact(truth_, x_, MPFR_RNDN);
    weigh(ours(x));
  }

  double worst_ulps = 0;

 private:
  void weigh(double got) {
    if (std::isinf(got) && got == mpfr_get_d(truth_, MPFR_RNDN)) return;
    const long exponent = mpfr_zero_p(truth_) ? -1074 : std::max(mpfr_get_exp(truth_) - 53, -1074L);
    mpfr_sub_d(truth_, truth_, got, MPFR_RNDN);
    mpfr_mul_2si(truth_, truth_, -exponent, MPFR_RNDN);
    worst_ulps =
        std::max(worst_ulps, std::isnan(got) ? inf : std::abs(mpfr_get_d(truth_, MPFR_RNDN)));
  }

  mpfr_t x_;
  mpfr_t y_;
  mpfr_t truth_;
};

/// Near 1, ordinary, or of any size.
double any_base(Rng& rng, int kind) {
  const int zeros = rng.below(50);
  if (kind == 0) return 1 + std::ldexp(rng.unit() - 0.5, -(zeros % 2 == 0 ? zeros : zeros / 6));
  return kind == 1 ? ordinary(rng) : std::bit_cast<double>(1 + rng.below(0x7fef'ffff'ffff'ffffULL));
}

TEST(PortableMath, PowIsWithinOneUlpOnAMillionInputs) {
  Judge judge;
  Rng rng(1);
  for (int i = 0; i < 1'000'000; ++i) {
    const double x = any_base(rng, i % 3);
    // Every other result lies anywhere from underflow to overflow, where errors are largest.
    judge.pow(x,
              i % 2 == 0 || x == 1 ? 4 * rng.unit() - 2 : (1470 * rng.unit() - 755) / std::log(x));
  }
  EXPECT_LT(judge.worst_ulps, 1);
  RecordProperty("worst_ulps", std::to_string(judge.worst_ulps));
}

TEST(PortableMath, ExpAndLogAreWithinOneUlp) {
  Judge judge;
  Rng rng(2);
  for (int i = 0; i < 100'000; ++i) {
    judge.one(portable_log, mpfr_log, any_base(rng, i % 3));
    judge.one(portable_exp, mpfr_exp, std::ldexp(1470 * rng.unit() - 755, -(i % 3) * (i % 29)));
  }
  EXPECT_LT(judge.worst_ulps, 1);
}

double with_any_sign(Rng& rng, double size) { return rng.below(2) == 0 ? size : -size; }

/// Of any size, or from 2^-30 to 2^25, which spans each change of method. Uses no libm.
double any_angle(Rng& rng, int kind) {
  if (kind == 0) return with_any_sign(rng, any_base(rng, 2));
  const std::uint64_t field = 1023 - 30 + rng.below(55U);
  return with_any_sign(rng, std::bit_cast<double>(field << 52 | rng.next() >> 12));
}

// Under 1 ulp is the promise. This is what the method gives, so that a lost term shows.
constexpr double trigonometry_ulps = 0.51;

TEST(PortableMath, SinAndCosAreWithinOneUlp) {
  Judge judge;
  Rng rng(3);
  for (int i = 0; i < 100'000; ++i) judge.sin_and_cos(any_angle(rng, i % 3));
  for (const double edge : {5e-324, DBL_MIN, 0x1p-27, 0x1p20, DBL_MAX}) {
    judge.sin_and_cos(edge);
    judge.sin_and_cos(std::nextafter(edge, 0));
  }
  // At each point of the table, and where one gives way to the next.
  for (int i = 1; i < 10'000; ++i) {
    judge.sin_and_cos(i * (std::numbers::pi / 128));
    judge.sin_and_cos(rng.below(1 << 20) * (std::numbers::pi / 2));
  }
  EXPECT_LT(judge.worst_ulps, trigonometry_ulps);
  RecordProperty("worst_ulps", std::to_string(judge.worst_ulps));
}

/// The multiples of 2^exponent that come nearest to multiples of pi / 2. They are the denominators
/// of the continued fraction of 2^exponent / (pi / 2).
std::vector<double> nearest_to_right_angles(int exponent) {
  mpfr_t rest;
  mpfr_init2(rest, 1400);
  mpfr_const_pi(rest, MPFR_RNDN);
  mpfr_ui_div(rest, 2, rest, MPFR_RNDN);
  mpfr_mul_2si(rest, rest, exponent, MPFR_RNDN);
  std::vector<double> angles;
  for (double before = 0, denominator = 1; denominator < 0x1p53;) {
    angles.push_back(std::ldexp(denominator, exponent));
    mpfr_frac(rest, rest, MPFR_RNDN);
    mpfr_ui_div(rest, 1, rest, MPFR_RNDN);
    const double next = std::floor(mpfr_get_d(rest, MPFR_RNDZ)) * denominator + before;
    before = std::exchange(denominator, next);
  }
  mpfr_clear(rest);
  return angles;
}

TEST(PortableMath, SinAndCosAreRightAtTheHardestAnglesOfEveryExponent) {
  Judge judge;
  double least = 1;
  for (int exponent = -52; exponent <= 971; ++exponent) {
    for (const double x : nearest_to_right_angles(exponent)) {
      judge.sin_and_cos(x);
      least = std::min(least, std::abs(portable_cos(x)));
    }
  }
  EXPECT_LT(judge.worst_ulps, trigonometry_ulps);
  // The search found the hardest of all doubles.
  EXPECT_EQ(least, std::abs(portable_cos(6381956970095103 * 0x1p797)));
}

TEST(PortableMath, Atan2IsWithinOneUlp) {
  Judge judge;
  Rng rng(4);
  for (int i = 0; i < 30'000; ++i) {
    const double x = any_angle(rng, i % 2);
    judge.atan2(any_angle(rng, i % 2), x);
    judge.atan2(x * (2 * rng.unit() - 1), x);
    // At each point of the table, and where one gives way to the next.
    judge.atan2(x, with_any_sign(rng, x * (i % 129 / 128.0)));
    judge.atan2(x * (i % 129 / 128.0), x);
  }
  for (const double y : {5e-324, 1.5e-323, DBL_MIN, 0x1p-60, 1.0, DBL_MAX / 3, DBL_MAX}) {
    for (const double x : {5e-324, -1e-323, DBL_MIN, 1.0, -1.0, DBL_MAX, -DBL_MAX}) {
      judge.atan2(y, x);
    }
  }
  EXPECT_LT(judge.worst_ulps, trigonometry_ulps);
  RecordProperty("worst_ulps", std::to_string(judge.worst_ulps));
}

// Users' goldens hold these bits, so even a more accurate result would break them.
TEST(PortableMath, TrigonometryKeepsItsBits) {
  EXPECT_EQ(portable_sin(1), 0x1.aed548f090ceep-1);
  EXPECT_EQ(portable_sin(std::numbers::pi), 0x1.1a62633145c07p-53);
  EXPECT_EQ(portable_cos(DBL_MAX), -0x1.fffe62ecfab75p-1);
  EXPECT_EQ(portable_atan2(-3, -4), -0x1.3fc176b7a856p+1);
  EXPECT_EQ(static_cast<float>(portable_sin(0.1F)), 0x1.98eaeep-4F);
  Rng rng(5);
  std::uint64_t digest = 0;
  for (int i = 0; i < 100'000; ++i) {
    const double x = any_angle(rng, i % 3);
    const double y = any_angle(rng, i % 3);
    for (const double result : {portable_sin(x), portable_cos(x), portable_atan2(y, x)}) {
      digest = std::rotl(digest, 7) * 31 + std::bit_cast<std::uint64_t>(result);
    }
  }
  EXPECT_EQ(digest, 0xa584622ca2eaa62eU);
}

bool same(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

TEST(PortableMath, TrigonometryHasTheStandardSpecialCases) {
  for (const double x : {0.0, -0.0, 5e-324, -5e-324, inf, -inf, nan}) {
    EXPECT_TRUE(same(portable_sin(x), std::sin(x))) << x;
    EXPECT_TRUE(same(portable_cos(x), std::cos(x))) << x;
  }
  for (const double x : {0.0, -0.0, inf, -inf, nan}) {
    for (const double y : {0.0, -0.0, 5e-324, -5e-324, 1.0, -1.0, DBL_MAX, inf, -inf, nan}) {
      EXPECT_TRUE(same(portable_atan2(y, x), std::atan2(y, x))) << y << " over " << x;
      EXPECT_TRUE(same(portable_atan2(x, y), std::atan2(x, y))) << x << " over " << y;
    }
  }
  for (const double result : {portable_sin(-inf), portable_cos(-nan), portable_atan2(-nan, 1)}) {
    EXPECT_EQ(std::bit_cast<std::uint64_t>(result), std::bit_cast<std::uint64_t>(nan));
  }
}

TEST(PortableMath, HasTheStandardSpecialCases) {
  for (const double x : {0.0, -0.0, 1.0, -1.0, 0.25, -0.25, 4.0, -4.0, inf, -inf, nan}) {
    for (const double y : {0.0, 1.0, -1.0, 2.0, -3.0, 0.5, -0.5, 1e308, -1e308, inf, -inf, nan}) {
      EXPECT_TRUE(same(portable_pow(x, y), std::pow(x, y))) << x << " to the " << y;
    }
  }
  for (const double x : {0.0, -0.0, -1000.0, inf, -inf, nan}) {
    EXPECT_TRUE(same(portable_exp(x), std::exp(x))) << x;
    EXPECT_TRUE(same(portable_log(x), std::log(x))) << x;
  }
  EXPECT_EQ(fractional_power(7, 2.625), 49 * (std::sqrt(7) * std::sqrt(std::sqrt(std::sqrt(7)))));
  EXPECT_EQ(fractional_power(7, 0.6), portable_pow(7, 0.6));
}

RC_GTEST_PROP(Lanes, EachLaneIsPlainArithmetic, ()) {
  Rng rng = any_rng();
  std::array<double, 9> values{};
  for (double& value : values) value = ordinary(rng) - 1;
  const Lanes a = Lanes::load(&values[1]);
  const Lanes b = Lanes::load(&values[5]);
  const std::array<Lanes, 4> got = run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    return std::array{(a * b + 1.5) / b - a, min(a, b), max(-a, abs(b)), select(a < b, a, 2.0)};
  });
  for (std::size_t i = 0; i < lane_count; ++i) {
    RC_ASSERT(got[0][i] == (a[i] * b[i] + 1.5) / b[i] - a[i]);
    RC_ASSERT(got[1][i] == std::min(a[i], b[i]));
    RC_ASSERT(got[2][i] == std::max(-a[i], std::abs(b[i])));
    RC_ASSERT(got[3][i] == (a[i] < b[i] ? a[i] : 2));
  }
  RC_ASSERT(fold_sum(a) == (a[0] + a[2]) + (a[1] + a[3]));
  RC_ASSERT(any(a == a[3]) && !any(a > 1e9));
}

}  // namespace
}  // namespace reprise::economy
