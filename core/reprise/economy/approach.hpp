// Internal to the economy library.
#pragma once

#include <reprise/economy/search.hpp>
#include <reprise/economy/workspace.hpp>

#include <bit>
#include <optional>

namespace reprise::economy::detail {

/// One stock on its way to a level, under the rates that the flow holds.
class Approach {
 public:
  /// Finds the terms of `stocks`, which the workspace must then keep.
  Approach(Workspace& work, const Stocks& stocks, Node node, double level);

  /// Whether integrate puts the stock at the level, or past it.
  bool has_arrived(double seconds) const;

  struct Arrival {
    double seconds;
    double stays_until;  ///< A later time at which the stock is still past the level.
  };
  std::optional<Arrival> first_arrival(double horizon_seconds) const;

 private:
  Workspace& work_;
  std::size_t node_;
  double level_;
  double start_;
};

/// The first of the times from `earliest` to `latest` at which `holds`, looking near the start
/// first. Neither may be negative.
template <class Test>
std::optional<double> first_time(const Test& holds, double earliest, double latest) {
  if (holds(earliest)) return earliest;
  const auto first = std::bit_cast<std::uint64_t>(std::abs(earliest));
  const auto last = std::bit_cast<std::uint64_t>(std::abs(latest));
  if (first >= last) return std::nullopt;
  const std::uint64_t before =
      last_before([&](std::uint64_t bits) { return holds(std::bit_cast<double>(bits)); }, first,
                  first + 1, last);
  return before < last ? std::optional(std::bit_cast<double>(before + 1)) : std::nullopt;
}

}  // namespace reprise::economy::detail
