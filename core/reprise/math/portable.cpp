// log and exp each reduce their argument by a table and finish with a short Taylor series. The
// logarithm keeps about 68 bits, since pow multiplies its error by up to 745. The compiler works
// the tables out from their definitions.
#include <reprise/base/strict_fp.hpp>
#include <reprise/math/pair.hpp>
#include <reprise/math/portable.hpp>
#include <reprise/math/wide.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace reprise {
namespace {

using namespace math_detail;

/// log(x) = 2 atanh((x - 1) / (x + 1)), for an x of few bits between 1/2 and 2.
constexpr Pair slow_log(double x) {
  const Pair ratio = Pair{x - 1} / (x + 1);
  const Pair square = ratio * ratio;
  Pair power = ratio + ratio;
  Pair sum{0};
  for (int n = 1; power.high * power.high > 0x1p-170; n += 2) {
    sum = sum + power / n;
    power = power * square;
  }
  return sum;
}

constexpr Pair ln2 = slow_log(2);

struct LogPoint {
  double inverse;  ///< Of the point, rounded to 21 bits.
  Pair log;        ///< Of 1 / inverse.
};

// The points are i / 256, from just under the square root of 1/2 to just over that of 2.
constexpr int first_log_point = 181;
constexpr int log_point_count = 182;

// One constant for each point keeps within the compilers' limits on constant evaluation.
template <int Index>
constexpr LogPoint log_point = [] {
  const double inverse = (256.0 / (first_log_point + Index) + 0x1.8p32) - 0x1.8p32;
  const Pair log = slow_log(inverse);
  return LogPoint{inverse, on_grid({-log.high, -log.low})};
}();

constexpr auto log_points = []<int... Index>(std::integer_sequence<int, Index...>) {
  return std::array<LogPoint, log_point_count>{log_point<Index>...};
}(std::make_integer_sequence<int, log_point_count>{});

constexpr int exp_steps = 128;

/// 2^(j / 128).
constexpr auto exp_points = [] {
  Pair step{1};
  Pair term{1};
  for (int n = 1; n < 14; ++n) {
    term = term * ln2 / (n * exp_steps);
    step = step + term;
  }
  std::array<Pair, exp_steps> points{Pair{1}};
  for (std::size_t j = 1; j < points.size(); ++j) points[j] = points[j - 1] * step;
  return points;
}();

// log_of_normal and scaled_exp have no branches, so that a loop over them is vectorized.

/// log(2^twos x), for an x that is normal and positive.
REPRISE_ALWAYS_INLINE Pair log_of_normal(double x, double twos = 0) {
  // x = 2^(field - 1023) z, with z from 181/256 up to twice that.
  constexpr auto one = std::bit_cast<std::uint64_t>(1.0);
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const std::uint64_t field =
      (bits + one - std::bit_cast<std::uint64_t>(first_log_point / 256.0)) >> 52;
  const auto z = std::bit_cast<double>(bits + one - (field << 52));
  twos += std::bit_cast<double>(field | std::bit_cast<std::uint64_t>(0x1p52)) - (0x1p52 + 1023);
  const std::uint64_t nearest =
      (std::bit_cast<std::uint64_t>(z + 0x1p44) & 0x1ff) - first_log_point;
  const auto index = static_cast<std::size_t>(nearest);
  const LogPoint point{log_points[index].inverse,
                       {log_points[index].log.high, log_points[index].log.low}};

  const Pair parts = split(z);
  const Pair rest = ordered_sum(parts.high * point.inverse - 1, parts.low * point.inverse);
  const double r = rest.high;
  const Pair halves = split(r);
  const double r2 = r * r;
  const double cubic_on =
      (r2 * r) * ((1.0 / 3 - r * 0.25) + r2 * ((0.2 - r * (1.0 / 6)) + r2 * (1.0 / 7 - r * 0.125)));

  constexpr Pair grid_ln2 = on_grid(ln2);
  const Pair linear = ordered_sum(twos * grid_ln2.high + point.log.high, r);
  const Pair square = ordered_sum(linear.high, -0.5 * halves.high * halves.high);
  const double small = (twos * grid_ln2.low + point.log.low) +
                       ((rest.low - rest.low * r) - 0.5 * halves.low * (halves.high + r));
  return {square.high, (small + cubic_on) + (linear.low + square.low)};
}

/// For a finite x above zero.
REPRISE_ALWAYS_INLINE Pair log_of(double x) {
  return x >= DBL_MIN ? log_of_normal(x) : log_of_normal(x * 0x1p64, -64);
}

/// exp(x) 2^twos, where that is normal. `x.low` may be as large as 2^-8.
REPRISE_ALWAYS_INLINE double scaled_exp(Pair x, std::int64_t twos = 0) {
  constexpr Pair step = on_grid(ln2 / exp_steps);
  const double rounded = (x.high + x.low) * (exp_steps / ln2.high) + 0x1.8p52;
  const double steps = rounded - 0x1.8p52;
  const auto count = std::bit_cast<std::uint64_t>(rounded);
  const double r = (x.high - steps * step.high) + (x.low - steps * step.low);
  const double r2 = r * r;
  const double series = r + r2 * ((0.5 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120)));
  const auto index = static_cast<std::size_t>(count % exp_steps);
  const double high = exp_points[index].high;
  const double mantissa = high + (exp_points[index].low + high * series);
  const std::uint64_t scale = (count / exp_steps + static_cast<std::uint64_t>(twos)) << 52;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(mantissa) + scale);
}

REPRISE_ALWAYS_INLINE double exp_of(Pair x) {
  if (std::abs(x.high) < 700) return scaled_exp(x);
  if (x.high > 0) return x.high < 800 ? scaled_exp(x, -512) * 0x1p512 : HUGE_VAL;
  return x.high > -800 ? scaled_exp(x, 512) * 0x1p-512 : 0;
}

REPRISE_NOINLINE double pow_of_special(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return not_a_number;
  if (!std::signbit(base)) return (base > 1) == (exponent > 0) ? infinite : 0;
  const bool is_whole = std::floor(exponent) == exponent;
  if (!is_whole && base != 0 && std::isfinite(base)) return not_a_number;
  const double size = portable_pow(-base, exponent);
  return is_whole && std::floor(exponent / 2) != exponent / 2 ? -size : size;
}

REPRISE_ALWAYS_INLINE Pair times_exponent(Pair log, double exponent) {
  const Pair log_parts = split(log.high);
  const Pair parts = split(exponent);
  return {parts.high * log_parts.high,
          parts.low * log_parts.high + exponent * (log_parts.low + log.low)};
}

bool is_in_sixty_fourths(double exponent) {
  return exponent >= 0 && exponent < 65 && static_cast<int>(exponent * 64) == exponent * 64;
}

}  // namespace

double portable_pow(double base, double exponent) {
  if (!(base > 0 && base < infinite && std::abs(exponent) < infinite)) {
    return pow_of_special(base, exponent);
  }
  return exp_of(times_exponent(log_of(base), exponent));
}

double portable_exp(double x) { return std::isnan(x) ? not_a_number : exp_of({x}); }

double portable_log(double x) {
  if (!(x > 0 && x < infinite)) return x == 0 ? -infinite : x > 0 ? x : not_a_number;
  const Pair log = log_of(x);
  return log.high + log.low;
}

double whole_power(double base, std::uint64_t exponent) {
  return square_and_multiply(base, exponent);
}

double fractional_power(double base, double exponent) {
  if (!is_in_sixty_fourths(exponent)) return portable_pow(base, exponent);
  const auto sixty_fourths = static_cast<int>(exponent * 64);
  double product = 1;
  double root = base;
  for (int bits = sixty_fourths % 64; bits != 0; bits = bits * 2 % 64) {
    root = exact_sqrt(root);
    if (bits >= 32) product *= root;
  }
  return whole_power(base, static_cast<std::uint64_t>(sixty_fourths / 64)) * product;
}

void raise_to_fractional_power(std::span<double> bases, double exponent) {
  const auto is_moderate = [](double base) { return base > 1e-300 && base < 1e300; };
  if (is_in_sixty_fourths(exponent) || !(std::abs(exponent) <= 1) ||
      !std::all_of(bases.begin(), bases.end(), is_moderate)) {
    for (double& base : bases) base = fractional_power(base, exponent);
    return;
  }
  run_vectorized([bases, exponent]() REPRISE_INLINE_LAMBDA {
    // One power is a long chain of steps. In two short loops, the processor overlaps several.
    std::array<double, 32> highs;
    std::array<double, 32> lows;
    for (std::size_t first = 0; first < bases.size(); first += highs.size()) {
      const std::size_t count = std::min(highs.size(), bases.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        const Pair log = times_exponent(log_of_normal(bases[first + i]), exponent);
        highs[i] = log.high;
        lows[i] = log.low;
      }
      for (std::size_t i = 0; i < count; ++i) highs[i] = scaled_exp({highs[i], lows[i]});
      std::copy_n(highs.begin(), count, &bases[first]);
    }
  });
}

}  // namespace reprise
