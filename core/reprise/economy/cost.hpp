// Prices that grow with each purchase, and bonuses for owning many.
#pragma once

#include <boost/describe/class.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>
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

/// How many of a thing. Any number converts to it, a fraction by rounding down, and one that is
/// negative, a NaN or past 2^64 is an Error.
class Count {
 public:
  template <std::convertible_to<std::uint64_t> Number>
  Count(Number number) {
    if constexpr (std::is_signed_v<Number>) {
      const auto real = static_cast<double>(number);
      if (!(real >= 0 && real < 0x1p64)) refuse(real);
    }
    value_ = static_cast<std::uint64_t>(number);
  }

  std::uint64_t value() const { return value_; }

 private:
  [[noreturn]] static void refuse(double number);

  std::uint64_t value_;
};

double cost_of_next(const CostCurve& curve, Count owned);

/// The price of `count` more, all or nothing.
double bulk_cost(const CostCurve& curve, Count owned, Count count);

/// An n up to `cap` with bulk_cost(n) <= budget < bulk_cost(n + 1), or `cap` if the budget covers
/// that. A budget below zero, or a NaN, buys nothing.
std::uint64_t max_buyable(const CostCurve& curve, Count owned, double budget, Count cap);

struct Milestones {
  std::vector<double> thresholds;
  double multiplier = 2;
};
BOOST_DESCRIBE_STRUCT(Milestones, (), (thresholds, multiplier))

/// Multiplies once for each threshold reached. Give it a count that was bought, never one that is
/// produced. Throws Error unless the multiplier is finite, and for a count or threshold that is
/// a NaN.
double milestone_multiplier(double owned, const Milestones& milestones);

}  // namespace reprise::economy
