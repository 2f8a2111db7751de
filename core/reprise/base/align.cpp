#include <reprise/base/align.hpp>

#include <array>
#include <optional>
#include <unordered_map>

namespace reprise {
namespace {

using Tokens = std::span<const std::uint64_t>;

// A hash of a few in a row. The end counts as one, so two sequences can match again at their ends.
std::uint64_t hash_of_run(Tokens tokens, std::size_t start) {
  constexpr std::size_t run = 3;
  std::uint64_t hash = 0;
  for (std::size_t i = start; i < start + run; ++i)
    hash = (hash + (i < tokens.size() ? tokens[i] + 1 : 0)) * 0x9e3779b97f4a7c15U;
  return hash;
}

// How many of each to skip.
std::array<std::size_t, 2> nearest_match(const std::array<Tokens, 2>& rest) {
  std::array<std::unordered_map<std::uint64_t, std::size_t>, 2> seen;
  std::array<std::size_t, 2> best{rest[0].size(), rest[1].size()};
  for (std::size_t skip = 0; skip < best[0] + best[1]; ++skip) {
    for (const std::size_t side : {0U, 1U}) {
      if (skip >= rest[side].size()) continue;
      const std::uint64_t hash = hash_of_run(rest[side], skip);
      seen[side].try_emplace(hash, skip);
      const auto other = seen[1 - side].find(hash);
      if (other == seen[1 - side].end() || other->second + skip == 0 ||
          other->second + skip >= best[0] + best[1]) {
        continue;
      }
      best[side] = skip;
      best[1 - side] = other->second;
    }
  }
  return best;
}

}  // namespace

Alignment align(Tokens a, Tokens b) {
  Alignment alignment;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (a[i] == b[j]) {
      alignment.emplace_back(i++, j++);
      continue;
    }
    const auto [of_a, of_b] = nearest_match({a.subspan(i), b.subspan(j)});
    // What was skipped may still match here and there, as between two edited lines.
    for (std::size_t k = 0; of_a == of_b && k < of_a; ++k) {
      if (a[i + k] == b[j + k]) alignment.emplace_back(i + k, j + k);
    }
    i += of_a;
    j += of_b;
  }
  return alignment;
}

}  // namespace reprise
