// Internal to the economy library.
#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace reprise::economy::detail {

/// 0, 1, ..., count - 1.
inline std::vector<std::uint32_t> indices_below(std::size_t count) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// A stable sort in linear time, by a key from 0 to `greatest_key`.
template <class KeyOf>
void counting_sort(std::vector<std::uint32_t>& items, std::size_t greatest_key, KeyOf key_of) {
  std::vector<std::uint32_t> starts(greatest_key + 2);
  for (const std::uint32_t item : items) ++starts[key_of(item) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> sorted(items.size());
  for (const std::uint32_t item : items) sorted[starts[key_of(item)]++] = item;
  items = std::move(sorted);
}

}  // namespace reprise::economy::detail
