#pragma once

#include <compare>
#include <cstdint>

namespace marches {

/// A number with 16 bits after the point. It wraps on overflow.
class Fixed {
 public:
  constexpr Fixed() = default;
  static constexpr Fixed from_raw(std::int64_t raw) {
    Fixed number;
    number.raw_ = static_cast<std::int32_t>(raw);
    return number;
  }
  static constexpr Fixed of(std::int64_t numerator, std::int64_t denominator = 1) {
    return from_raw(numerator * one / denominator);
  }

  constexpr std::int64_t raw() const { return raw_; }

  friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(a.raw() + b.raw()); }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(a.raw() - b.raw()); }
  friend constexpr Fixed operator*(Fixed a, Fixed b) { return from_raw(a.raw() * b.raw() / one); }
  friend constexpr auto operator<=>(const Fixed&, const Fixed&) = default;

 private:
  static constexpr std::int64_t one = 65536;

  std::int32_t raw_ = 0;
};

}  // namespace marches
