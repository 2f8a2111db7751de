// sin, cos and atan2 each take the nearest point of a table and finish with a short Taylor series.
// The largest terms are added exactly, so little but the last rounding is lost. The compiler works
// the tables out from their definitions.
#include <reprise/base/strict_fp.hpp>
#include <reprise/math/pair.hpp>
#include <reprise/math/portable.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace reprise {
namespace {

using namespace math_detail;

constexpr int turn_bits = 7;
constexpr std::size_t turn_steps = 1 << turn_bits;
constexpr std::size_t half_turn = turn_steps / 2;
constexpr std::size_t quarter_turn = turn_steps / 4;

/// One step, pi / 64, as a sum. The first two parts have 28 bits, so that their products with a
/// count below 2^25 are exact.
constexpr std::array angle_step_parts{0x1.921fb54p-5, 0x1.10b461p-35, 0x1.a62633145c06ep-63};
constexpr Pair angle_step =
    Pair{angle_step_parts[0]} + Pair{angle_step_parts[1]} + Pair{angle_step_parts[2]};

/// floor(2^1216 / (2 pi)), highest word first, after two words that stand before the binary point.
constexpr std::array<std::uint64_t, 21> turns_per_radian{0,
                                                         0,
                                                         0x28be60db9391054a,
                                                         0x7f09d5f47d4d3770,
                                                         0x36d8a5664f10e410,
                                                         0x7f9458eaf7aef158,
                                                         0x6dc91b8e909374b8,
                                                         0x01924bba82746487,
                                                         0x3f877ac72c4a69cf,
                                                         0xba208d7d4baed121,
                                                         0x3a671c09ad17df90,
                                                         0x4e64758e60d4ce7d,
                                                         0x272117e2ef7e4a0e,
                                                         0xc7fe25fff7816603,
                                                         0xfbcbc462d6829b47,
                                                         0xdb4d9fb3c9f2c26d,
                                                         0xd3d18fd9a797fa8b,
                                                         0x5d49eeb1faf97c5e,
                                                         0xcf41ce7de294a4ba,
                                                         0x9afed7ec47e35742,
                                                         0x1580cc11bf1edaea};

/// Below this, sin(x) rounds to x and cos(x) to 1.
constexpr double tiny_angle = 0x1p-27;

constexpr Pair slow_sin(Pair x) {
  Pair term = x;
  Pair sum{0};
  for (int n = 2; term.high * term.high > 0x1p-170; n += 2) {
    sum = sum + term;
    term = term * x * x / (-n * (n + 1));
  }
  return sum;
}

// One constant for each point keeps within the compilers' limits on constant evaluation.
template <std::size_t Steps>
constexpr Pair sine_point = slow_sin(angle_step * Pair{Steps});

/// The sine of each step of a turn. The high parts have 26 bits.
constexpr auto sine_points = []<std::size_t... Steps>(std::index_sequence<Steps...>) {
  const std::array<Pair, quarter_turn + 1> rising{sine_point<Steps>..., Pair{1}};
  std::array<Pair, turn_steps> points{};
  for (std::size_t i = 0; i < half_turn; ++i) {
    const Pair sine = rising[std::min(i, half_turn - i)];
    const Pair parts = split(sine.high);
    points[i] = {parts.high, parts.low + sine.low};
    points[i + half_turn] = {-points[i].high, -points[i].low};
  }
  return points;
}(std::make_index_sequence<quarter_turn>{});

/// Whole steps, which count only modulo a turn, and a rest of at most about half a step.
struct ReducedAngle {
  std::size_t steps;
  Pair rest;
};

/// The 64 bits that follow the first `skipped`.
template <std::size_t Size>
std::uint64_t word_after(const std::array<std::uint64_t, Size>& words, std::size_t skipped) {
  const std::size_t shift = skipped % 64;
  return words[skipped / 64] << shift | words[skipped / 64 + 1] >> 1 >> (63 - shift);
}

/// Payne and Hanek's reduction, for a finite x from tiny_angle up. It is right to 2^-139 of a turn,
/// and no double is nearer than 2^-64 of a turn to a zero of sin or cos.
REPRISE_NOINLINE ReducedAngle reduce_exactly(double x) {
  // x = mantissa 2^(field - 1075). The bits that are skipped would add only whole turns.
  constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const std::uint64_t mantissa = bits % leading_one + leading_one;
  const std::size_t skipped = static_cast<std::size_t>(bits >> 52) + 128 - 1075;
  const std::uint64_t high = word_after(turns_per_radian, skipped);
  const std::uint64_t middle = word_after(turns_per_radian, skipped + 64);
  const std::uint64_t low = word_after(turns_per_radian, skipped + 128);

  const std::uint64_t from_low = multiply_high(mantissa, low);
  const std::uint64_t second = mantissa * middle + from_low;
  const std::uint64_t carry = second < from_low ? 1 : 0;
  const std::array<std::uint64_t, 3> turns{
      mantissa * high + multiply_high(mantissa, middle) + carry, second, mantissa * low};

  // The fraction of a step, 52 bits at a time.
  const auto digit = [&](std::size_t place) {
    const std::uint64_t word = word_after(turns, turn_bits + 52 * place);
    return static_cast<double>(static_cast<std::int64_t>(word >> 12));
  };
  const double first = digit(0) * 0x1p-52;
  const int round_up = first >= 0.5 ? 1 : 0;
  const Pair fraction =
      ordered_sum(first - round_up, digit(1) * 0x1p-104) + Pair{digit(2) * 0x1p-156};
  return {static_cast<std::size_t>(turns[0] >> (64 - turn_bits)) + round_up, fraction * angle_step};
}

/// For a finite x from tiny_angle up.
REPRISE_ALWAYS_INLINE ReducedAngle reduce_angle(double x) {
  if (x >= 0x1p20) return reduce_exactly(x);
  // Cody and Waite's reduction. It is right to 2^-88, which is too little for a tiny rest.
  const double rounded = x * (1 / angle_step.high) + 0x1.8p52;
  const double steps = rounded - 0x1.8p52;
  // Exact even if the second is the larger, since the first has no bits below the second's last.
  const Pair rest = ordered_sum(x - steps * angle_step_parts[0], -steps * angle_step_parts[1]);
  if (std::abs(rest.high) < tiny_angle) return reduce_exactly(x);
  return {static_cast<std::size_t>(std::bit_cast<std::uint64_t>(rounded) % turn_steps),
          ordered_sum(rest.high, rest.low - steps * angle_step_parts[2])};
}

/// The sine of x and `more_steps`, by sin(a + r) = sin(a) cos(r) + cos(a) sin(r).
REPRISE_ALWAYS_INLINE double shifted_sin(double x, std::size_t more_steps) {
  const auto [steps, rest] = reduce_angle(x);
  const Pair sine = sine_points[(steps + more_steps) % turn_steps];
  const Pair cosine = sine_points[(steps + more_steps + quarter_turn) % turn_steps];

  const double r = rest.high;
  const double r2 = r * r;
  const double r4 = r2 * r2;
  const double cos_less_one =
      r2 * ((r2 * (1.0 / 24) - 0.5) + r4 * (r2 * (1.0 / 40320) - 1.0 / 720));
  const double sin_less_r = (r2 * r) * ((r2 * (1.0 / 120) - 1.0 / 6) - r4 * (1.0 / 5040));

  const Pair halves = split(r);
  const Pair linear = ordered_sum(sine.high, cosine.high * halves.high);
  const double small = (sine.low + cosine.low * r) + cosine.high * (halves.low + rest.low);
  const double curve =
      (sine.high + sine.low) * cos_less_one + (cosine.high + cosine.low) * sin_less_r;
  return linear.high + ((linear.low + small) + curve);
}

constexpr int slope_steps = 64;

/// For an x of at most 1/64.
constexpr Pair slow_atan(Pair x) {
  Pair power = x;
  Pair sum{0};
  for (int n = 1; power.high * power.high > 0x1p-170; n += 2) {
    sum = sum + power / (n % 4 == 1 ? n : -n);
    power = power * x * x;
  }
  return sum;
}

/// atan(Index / 64), by atan(a) - atan(b) = atan((a - b) / (1 + a b)).
template <int Index>
constexpr Pair atan_point =
    atan_point<Index - 1> +
    slow_atan(Pair{slope_steps} / (slope_steps * slope_steps + Index * (Index - 1)));
template <>
constexpr Pair atan_point<0>{0};

constexpr auto atan_points = []<int... Index>(std::integer_sequence<int, Index...>) {
  return std::array<Pair, slope_steps + 1>{on_grid(atan_point<Index>)...};
}(std::make_integer_sequence<int, slope_steps + 1>{});

/// An eighth of the plane: its angles are measured from the nearest axis, forward or back.
struct Octant {
  Pair axis;
  double direction;
};

constexpr Pair right_angle = on_grid(angle_step * Pair{quarter_turn});

/// By whether x is negative, and then by whether y is the larger in size.
constexpr std::array<Octant, 4> upper_octants{{{{0}, 1},
                                               {right_angle, -1},
                                               {{2 * right_angle.high, 2 * right_angle.low}, -1},
                                               {right_angle, 1}}};

/// The angle whose tangent from the octant's axis is rise / run, for 0 <= rise <= run.
REPRISE_ALWAYS_INLINE double angle_in(const Octant& octant, double rise, double run) {
  if (rise == run) {  // Two zeros or two infinities have no quotient.
    rise = rise == 0 ? 0 : 1;
    run = 1;
  }
  const double slope = rise / run;
  if (slope < 0x1p-60) return octant.axis.high + (octant.axis.low + octant.direction * slope);
  if (run > 0x1p500 || run < 0x1p-500) {  // So that nothing below overflows or underflows.
    const double scale = run > 1 ? 0x1p-600 : 0x1p600;
    rise *= scale;
    run *= scale;
  }

  // atan(slope) = atan(nearest) + atan(t), where t = (rise - nearest run) / (run + nearest rise).
  constexpr double to_steps = 0x1p52 / slope_steps;
  const double rounded = slope + to_steps;
  const double nearest = rounded - to_steps;
  const Pair point =
      atan_points[static_cast<std::size_t>(std::bit_cast<std::uint64_t>(rounded) & 0xff)];
  const Pair rises = split(rise);
  const Pair runs = split(run);
  const double numerator = octant.direction * ((rise - nearest * runs.high) - nearest * runs.low);
  const Pair sum = ordered_sum(run, nearest * rises.high);
  const Pair sum_parts = split(sum.high);
  const Pair divisor{sum_parts.high, sum_parts.low + (sum.low + nearest * rises.low)};
  const double inverse = 1 / (run + nearest * rise);
  const double t = numerator * inverse;
  const double t_high = split(t).high;
  const double t_low = ((numerator - t_high * divisor.high) - t_high * divisor.low) * inverse;

  const double t2 = t * t;
  const double cubic_on =
      (t2 * t) * ((t2 * 0.2 - 1.0 / 3) + (t2 * t2) * (t2 * (1.0 / 9) - 1.0 / 7));
  const Pair linear = ordered_sum(octant.axis.high + octant.direction * point.high, t_high);
  const double small = (octant.axis.low + octant.direction * point.low) + linear.low;
  return linear.high + ((small + t_low) + cubic_on);
}

}  // namespace

double portable_sin(double x) {
  const double size = std::abs(x);
  if (size < tiny_angle) return x;
  return size < infinite ? shifted_sin(size, std::signbit(x) ? half_turn : 0) : not_a_number;
}

double portable_cos(double x) {
  const double size = std::abs(x);
  if (size < tiny_angle) return 1;
  return size < infinite ? shifted_sin(size, quarter_turn) : not_a_number;
}

double portable_atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double width = std::abs(x);
  const double height = std::abs(y);
  const Octant& octant = upper_octants[(std::signbit(x) ? 2 : 0) + (height > width ? 1 : 0)];
  const double angle = angle_in(octant, std::min(width, height), std::max(height, width));
  return std::signbit(y) ? -angle : angle;
}

}  // namespace reprise
