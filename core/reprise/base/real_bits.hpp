#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace reprise {

/// Tests on a float's or a double's bit pattern. A user's -ffast-math folds std::isnan to false.
template <class Real>
struct RealBits {
  using Word = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

  static constexpr Word sign = Word{1} << (8 * sizeof(Word) - 1);
  static constexpr Word infinity = sign - (Word{1} << (std::numeric_limits<Real>::digits - 1));

  static constexpr bool is_nan(Word bits) { return (bits & ~sign) > infinity; }
  static constexpr bool is_finite(Word bits) { return (bits & ~sign) < infinity; }

  /// How many steps between neighbouring numbers lead from one to the other.
  static constexpr std::uint64_t ulps_between(Real a, Real b) {
    const auto rank = [](Real value) -> Word {
      const auto bits = std::bit_cast<Word>(value);
      return (bits & sign) != 0 ? sign - (bits & ~sign) : sign + bits;
    };
    return rank(a) > rank(b) ? rank(a) - rank(b) : rank(b) - rank(a);
  }
};

}  // namespace reprise
