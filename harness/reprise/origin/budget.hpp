// How far the search for an origin may go. Like `--jobs`, it is set once for the whole command.
#pragma once

#include <cstdint>

namespace reprise {

/// In millions of instructions, for each step that is recorded. Zero turns the search off.
inline constexpr std::uint64_t default_origin_budget = 4;
inline constexpr std::uint64_t largest_origin_budget = 30;

inline std::uint64_t& origin_budget() {
  static std::uint64_t budget = default_origin_budget;
  return budget;
}

}  // namespace reprise
