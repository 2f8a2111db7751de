// Prices that grow with each purchase, and bonuses for owning many.
#pragma once

#include <boost/describe/class.hpp>

#include <cstdint>
#include <vector>

namespace reprise::economy {

/// Unit number k, from 0, costs base × growth^k. Each function here throws Error unless both are
/// finite, `base` is not negative and `growth` is above 0. A price past the range of a double is
/// infinite.
struct CostCurve {
  double base = 1;
  double growth = 1;
};
BOOST_DESCRIBE_STRUCT(CostCurve, (), (base, growth))

double cost_of_next(const CostCurve& curve, std::uint64_t owned);

/// The price of `count` more, all or nothing.
double bulk_cost(const CostCurve& curve, std::uint64_t owned, std::uint64_t count);

/// An n up to `cap` with bulk_cost(n) <= budget < bulk_cost(n + 1), or `cap` if the budget covers
/// that. A budget below zero, or a NaN, buys nothing.
std::uint64_t max_buyable(const CostCurve& curve, std::uint64_t owned, double budget,
                          std::uint64_t cap);

struct Milestones {
  std::vector<double> thresholds;
  double multiplier = 2;
};
BOOST_DESCRIBE_STRUCT(Milestones, (), (thresholds, multiplier))

/// Multiplies once for each threshold reached. Give it a count that was bought, never one that is
/// produced. Throws Error unless the multiplier is finite.
double milestone_multiplier(double owned, const Milestones& milestones);

}  // namespace reprise::economy
