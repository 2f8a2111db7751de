// Arithmetic with about twice a double's precision, from which the portable functions are made.
// For sources built with reprise::strict_fp, not for public headers.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace reprise::math_detail {

inline constexpr double infinite = std::numeric_limits<double>::infinity();
/// Arithmetic would make a NaN whose sign depends on the processor.
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A number held as the sum of two doubles.
struct Pair {
  double high;
  double low = 0;
};

/// Exact, provided that `a` is zero or the larger in size.
constexpr Pair ordered_sum(double a, double b) {
  const double sum = a + b;
  return {sum, (a - sum) + b};
}

/// The high part keeps 26 bits, so that the product of two such parts is exact.
constexpr Pair split(double x) {
  const auto high = std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) >> 27 << 27);
  return {high, x - high};
}

constexpr Pair operator+(Pair a, Pair b) {
  const double sum = a.high + b.high;
  const double from_b = sum - a.high;
  return ordered_sum(sum, ((a.high - (sum - from_b)) + (b.high - from_b)) + (a.low + b.low));
}

constexpr Pair operator*(Pair a, Pair b) {
  const Pair x = split(a.high);
  const Pair y = split(b.high);
  return Pair{x.high * y.high} + Pair{x.high * y.low} + Pair{x.low * y.high} +
         Pair{x.low * y.low + (a.high * b.low + a.low * b.high)};
}

constexpr Pair operator/(Pair a, double b) {
  const double quotient = a.high / b;
  return ordered_sum(quotient, (a + Pair{-quotient} * Pair{b}).high / b);
}

/// Rounds the high part to a multiple of 2^-42, so that sums of whole multiples of it are exact.
constexpr Pair on_grid(Pair x) {
  const double high = (x.high + 0x1.8p10) - 0x1.8p10;
  return {high, (x.high - high) + x.low};
}

}  // namespace reprise::math_detail
