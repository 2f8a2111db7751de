#include <reprise/base/strict_fp.hpp>
#include <reprise/math/wide.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace reprise {
namespace {

constexpr std::int64_t exponent_bias = 1023;
constexpr std::uint64_t exponent_field = std::uint64_t{0x7ff} << 52;
// Far past any double, yet two of them add without overflow.
constexpr std::int64_t widest_exponent = std::int64_t{1} << 61;

double two_to_the(std::int64_t exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + exponent_bias) << 52);
}

}  // namespace

Wide::Wide(double value, std::int64_t exponent) : mantissa_(value) {
  if (!is_normal(value)) {
    if (value == 0 || !std::isfinite(value)) return;
    value *= 0x1p64;
    exponent -= 64;
  }
  const auto bits = std::bit_cast<std::uint64_t>(value);
  mantissa_ = std::bit_cast<double>((bits & ~exponent_field) | std::bit_cast<std::uint64_t>(1.0));
  exponent += static_cast<std::int64_t>((bits & exponent_field) >> 52) - exponent_bias;
  exponent_ = std::clamp(exponent, -widest_exponent, widest_exponent);
}

double Wide::to_double() const {
  // Only the second product can round.
  const std::int64_t exponent = std::clamp<std::int64_t>(exponent_, -2000, 2000);
  return mantissa_ * two_to_the(exponent / 2) * two_to_the(exponent - exponent / 2);
}

Wide operator*(Wide a, Wide b) { return {a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_}; }

Wide operator/(Wide a, Wide b) { return {a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_}; }

Wide operator+(Wide a, Wide b) {
  if (!is_normal(a.mantissa_) || !is_normal(b.mantissa_)) {
    return {a.mantissa_ + b.mantissa_, a.exponent_ + b.exponent_};
  }
  if (a.exponent_ < b.exponent_) std::swap(a, b);
  const std::int64_t shift = std::max<std::int64_t>(b.exponent_ - a.exponent_, -100);
  return {a.mantissa_ + b.mantissa_ * two_to_the(shift), a.exponent_};
}

Wide operator-(Wide a, Wide b) {
  b.mantissa_ = -b.mantissa_;
  return a + b;
}

}  // namespace reprise
