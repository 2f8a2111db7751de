// Internal to the economy library: where a stock's polynomial changes sign.
#pragma once

#include <reprise/base/limits.hpp>
#include <reprise/math/wide.hpp>

#include <array>
#include <span>

namespace reprise::economy::detail {

/// Times, ascending. Those past `count` are left unset, since a solve has to be quick.
struct Roots {
  std::array<double, limits::economy_depth + 1> at;
  std::size_t count = 0;
};

/// Whether a term is of a size that the double version of find_roots takes.
inline bool is_moderate(double term) {
  return term == 0 || (std::abs(term) >= 0x1p-300 && std::abs(term) <= 0x1p300);
}

/// Every t above 0 at which terms[0] + terms[1] t + terms[2] t²/2! + ... changes sign.
void find_roots(std::span<const double> terms, Roots& roots);
void find_roots(std::span<const Wide> terms, Roots& roots);

}  // namespace reprise::economy::detail
