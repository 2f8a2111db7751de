// Arithmetic that cannot overflow, for formulas whose steps may leave the range of a double.
#pragma once

#include <reprise/base/compiler.hpp>

#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>

namespace reprise {

/// A double whose exponent does not run out. Each operation rounds as a double's does, so a
/// formula gives the same bits in both unless the doubles overflow or underflow on the way.
class Wide {
 public:
  Wide() = default;
  Wide(double value) : Wide(value, 0) {}
  /// `value` times 2 to the `exponent`.
  Wide(double value, std::int64_t exponent);

  double to_double() const;
  /// In [1, 2) with the number's sign; or zero, an infinity or a NaN.
  double mantissa() const { return mantissa_; }
  std::int64_t exponent() const { return exponent_; }
  bool is_zero() const { return mantissa_ == 0; }

  friend Wide operator*(Wide a, Wide b);
  friend Wide operator/(Wide a, Wide b);
  friend Wide operator+(Wide a, Wide b);
  friend Wide operator-(Wide a, Wide b);

 private:
  double mantissa_ = 0;
  std::int64_t exponent_ = 0;
};

/// Neither zero, subnormal, infinite nor a NaN: nothing was lost to the exponent's range.
REPRISE_ALWAYS_INLINE bool is_normal(double value) {
  return std::abs(value) >= DBL_MIN && std::abs(value) <= DBL_MAX;
}

template <class Real>
REPRISE_ALWAYS_INLINE Real square_and_multiply(Real base, std::uint64_t exponent) {
  Real result = 1.0;
  for (; exponent != 0; exponent >>= 1) {
    const std::array<Real, 2> factors{1.0, base};  // A branch here would be hard to predict.
    result = result * factors[static_cast<std::size_t>(exponent & 1)];
    base = base * base;
  }
  return result;
}

}  // namespace reprise
