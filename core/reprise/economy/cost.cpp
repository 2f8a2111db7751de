#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/cost.hpp>
#include <reprise/economy/search.hpp>
#include <reprise/economy/workspace.hpp>
#include <reprise/math/portable.hpp>

#include <algorithm>

namespace reprise::economy {
namespace {

template <class Real>
REPRISE_ALWAYS_INLINE Real batch_price(Real next, Real growth, std::uint64_t count) {
  return next * (square_and_multiply(growth, count) - 1.0) / (growth - 1.0);
}

/// The prices of batches from one number owned.
class Prices {
 public:
  REPRISE_ALWAYS_INLINE Prices(const CostCurve& curve, std::uint64_t owned)
      : curve_(curve), owned_(owned) {
    if (!(curve.base >= 0 && curve.base <= DBL_MAX)) {
      detail::fail_on_number("a cost curve's base", "finite and not negative", curve.base);
    }
    if (!(curve.growth > 0 && curve.growth <= DBL_MAX)) {
      detail::fail_on_number("a cost curve's growth", "finite and above 0", curve.growth);
    }
    const double power = square_and_multiply(curve.growth, owned);
    next_ = power >= DBL_MIN ? curve.base * power : 0;
  }

  REPRISE_ALWAYS_INLINE double of(std::uint64_t count) const {
    if (count == 0) return 0;
    const double price = count == 1 || curve_.growth == 1
                             ? next_ * static_cast<double>(count)
                             : batch_price(next_, curve_.growth, count);
    // From here up, not even a product with the smallest growth^n - 1 underflows.
    return next_ >= 0x1p-960 && price <= DBL_MAX ? price : of_wide(count);
  }

  /// Near to the count that `budget` buys, as a rule within one of it.
  double estimate(double budget) const {
    if (curve_.growth == 1) return budget / next_;
    return portable_log(budget * (curve_.growth - 1) / next_ + 1) / portable_log(curve_.growth);
  }

 private:
  REPRISE_NOINLINE double of_wide(std::uint64_t count) const {
    if (curve_.base == 0) return 0;
    const Wide next = curve_.base * square_and_multiply<Wide>(curve_.growth, owned_);
    if (count == 1 || curve_.growth == 1) return (next * static_cast<double>(count)).to_double();
    return batch_price<Wide>(next, curve_.growth, count).to_double();
  }

  CostCurve curve_;
  std::uint64_t owned_;
  double next_;
};

}  // namespace

void Count::refuse(double number) {
  detail::fail_on_number("a count", "from 0 to 2^64 - 1", number);
}

double cost_of_next(const CostCurve& curve, Count owned) {
  return Prices(curve, owned.value()).of(1);
}

double bulk_cost(const CostCurve& curve, Count owned, Count count) {
  return Prices(curve, owned.value()).of(count.value());
}

std::uint64_t max_buyable(const CostCurve& curve, Count owned, double budget, Count cap) {
  const Prices prices(curve, owned.value());
  const std::uint64_t most = cap.value();
  if (most == 0 || !(prices.of(1) <= budget)) return 0;
  const auto too_dear = [&](std::uint64_t count) { return prices.of(count) > budget; };
  const double estimate = prices.estimate(budget);
  const std::uint64_t guess =
      estimate >= 0 && estimate < 0x1p63 ? static_cast<std::uint64_t>(estimate) : most;
  return detail::last_before(too_dear, 1, std::clamp<std::uint64_t>(guess, 1, most), most);
}

double milestone_multiplier(double owned, const Milestones& milestones) {
  detail::expect_finite("a milestone's multiplier", milestones.multiplier);
  if (std::isnan(owned)) detail::fail_on_number("the count for a milestone", "a number", owned);
  double product = 1;
  for (const double threshold : milestones.thresholds) {
    if (std::isnan(threshold))
      detail::fail_on_number("a milestone's threshold", "a number", threshold);
    if (threshold <= owned) product *= milestones.multiplier;
  }
  return product;
}

}  // namespace reprise::economy
