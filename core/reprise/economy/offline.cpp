#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/offline.hpp>
#include <reprise/economy/workspace.hpp>
#include <reprise/math/portable.hpp>

#include <algorithm>
#include <limits>

namespace reprise::economy {
namespace {

/// (seconds / knot)^exponent by way of fourth roots, whose ratio cannot overflow.
REPRISE_NOINLINE Wide wide_power(double seconds, double knot, double exponent) {
  const double root = exact_sqrt(exact_sqrt(seconds)) / exact_sqrt(exact_sqrt(knot));
  return square_and_multiply<Wide>(portable_pow(root, exponent), 4);
}

/// knot × (seconds / knot)^exponent, given that power as a double.
double bend(double seconds, double knot, double exponent, double power) {
  return power <= DBL_MAX ? knot * power : (knot * wide_power(seconds, knot, exponent)).to_double();
}

double credit_base(double elapsed_seconds, const OfflineCurve& curve) {
  return std::min(elapsed_seconds, curve.flat_after_seconds) / curve.uncapped_seconds;
}

double credit_given_power(double elapsed_seconds, const OfflineCurve& curve, double power) {
  if (elapsed_seconds <= curve.uncapped_seconds) return std::max(0.0, elapsed_seconds);
  const double counted = std::min(elapsed_seconds, curve.flat_after_seconds);
  return std::min(counted, bend(counted, curve.uncapped_seconds, curve.exponent, power));
}

}  // namespace

OfflineCurve expect_valid(const OfflineCurve& curve) {
  if (!(curve.uncapped_seconds > 0 && curve.uncapped_seconds <= DBL_MAX)) {
    detail::fail_on_number("uncapped_seconds", "finite and above 0", curve.uncapped_seconds);
  }
  if (!(curve.exponent > 0 && curve.exponent <= 1)) {
    detail::fail_on_number("exponent", "above 0 and at most 1", curve.exponent);
  }
  if (!(curve.flat_after_seconds >= curve.uncapped_seconds &&
        curve.flat_after_seconds <= DBL_MAX)) {
    detail::fail_on_number("flat_after_seconds", "finite and at least uncapped_seconds",
                           curve.flat_after_seconds);
  }
  return curve;
}

double offline_credit(double elapsed_seconds, const OfflineCurve& curve) {
  detail::expect_finite("elapsed_seconds", elapsed_seconds);
  const bool is_capped = elapsed_seconds > expect_valid(curve).uncapped_seconds;
  return credit_given_power(
      elapsed_seconds, curve,
      is_capped ? fractional_power(credit_base(elapsed_seconds, curve), curve.exponent) : 1);
}

void offline_credits(std::span<const double> elapsed_seconds, const OfflineCurve& curve,
                     std::span<double> credits) {
  if (credits.size() != elapsed_seconds.size())
    throw Error("there must be one credit for each time");
  expect_valid(curve);
  for (std::size_t i = 0; i < credits.size(); ++i) {
    detail::expect_finite("elapsed_seconds", elapsed_seconds[i]);
    credits[i] = std::max(1.0, credit_base(elapsed_seconds[i], curve));
  }
  raise_to_fractional_power(credits, curve.exponent);
  for (std::size_t i = 0; i < credits.size(); ++i) {
    credits[i] = credit_given_power(elapsed_seconds[i], curve, credits[i]);
  }
}

double max_offline_credit(const OfflineCurve& curve) {
  return offline_credit(expect_valid(curve).flat_after_seconds, curve);
}

double offline_elapsed(double credited_seconds, const OfflineCurve& curve) {
  detail::expect_finite("credited_seconds", credited_seconds);
  expect_valid(curve);
  if (credited_seconds <= curve.uncapped_seconds) return std::max(0.0, credited_seconds);
  if (credited_seconds > max_offline_credit(curve)) return std::numeric_limits<double>::infinity();
  const double knot = curve.uncapped_seconds;
  const double power = fractional_power(credited_seconds / knot, 1 / curve.exponent);
  return std::min(curve.flat_after_seconds,
                  bend(credited_seconds, knot, 1 / curve.exponent, power));
}

double offline_credit_rate(double elapsed_seconds, const OfflineCurve& curve) {
  detail::expect_finite("elapsed_seconds", elapsed_seconds);
  expect_valid(curve);
  const double knot = curve.uncapped_seconds;
  if (elapsed_seconds < knot) return 1;
  if (elapsed_seconds >= curve.flat_after_seconds) return 0;
  const double power = fractional_power(elapsed_seconds / knot, 1 - curve.exponent);
  if (power <= DBL_MAX) return curve.exponent / power;
  return (curve.exponent / wide_power(elapsed_seconds, knot, 1 - curve.exponent)).to_double();
}

}  // namespace reprise::economy
