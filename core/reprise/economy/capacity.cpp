#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/capacity.hpp>
#include <reprise/economy/workspace.hpp>

#include <algorithm>
#include <limits>

namespace reprise::economy {

double capacity_wall(double supply, double demand, double blackout_at) {
  if (!(blackout_at > 1 && blackout_at <= DBL_MAX)) {
    detail::fail_on_number("blackout_at", "finite and above 1", blackout_at);
  }
  if (!(demand > 0) || demand <= supply) return 1;
  if (!(supply > 0)) return 0;
  const double blackout = supply * blackout_at;
  if (is_normal(blackout)) {
    return demand >= blackout ? 0 : (blackout - demand) / (blackout - supply);
  }
  const Wide wide = Wide(supply) * blackout_at;
  const Wide left = wide - demand;
  return left.mantissa() > 0 ? (left / (wide - supply)).to_double() : 0;
}

double capacity_share(double supply, double demand) {
  if (!(demand > 0) || demand <= supply) return 1;
  if (!(supply > 0)) return 0;
  return std::max(supply / demand, std::numeric_limits<double>::denorm_min());
}

double capacity_load(double supply, double demand) {
  if (!(demand > 0)) return 0;
  if (!(supply > 0)) return std::numeric_limits<double>::infinity();
  return demand == supply ? 1 : demand / supply;
}

}  // namespace reprise::economy
