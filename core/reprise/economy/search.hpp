// Internal to the economy library.
#pragma once

#include <reprise/base/compiler.hpp>

#include <algorithm>
#include <cstdint>

namespace reprise::economy::detail {

/// An n from `least` to `most` at which `holds` is false and, unless n is `most`, true at n + 1.
/// It must be false at `least`. Strides that double lead out from `guess`, and halving finishes, so
/// a good guess costs two calls and none costs over 130. Rounding may make `holds` flicker near the
/// boundary; the answer is then one of the places where it turns true.
template <class Test>
REPRISE_ALWAYS_INLINE std::uint64_t last_before(const Test& holds, std::uint64_t least,
                                                std::uint64_t guess, std::uint64_t most) {
  const auto doubled = [](std::uint64_t stride) { return std::max(stride, stride * 2); };
  std::uint64_t low = guess;
  std::uint64_t high = guess;
  if (holds(guess)) {
    for (std::uint64_t stride = 1;; stride = doubled(stride)) {
      low = high - std::min(stride, high - least);
      if (low == least || !holds(low)) break;
      high = low;
    }
  } else {
    for (std::uint64_t stride = 1;; stride = doubled(stride)) {
      if (low == most) return most;
      high = low + std::min(stride, most - low);
      if (holds(high)) break;
      low = high;
    }
  }
  while (high - low > 1) {
    const std::uint64_t middle = low + (high - low) / 2;
    (holds(middle) ? high : low) = middle;
  }
  return low;
}

}  // namespace reprise::economy::detail
