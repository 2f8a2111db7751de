// How much of an absence is credited.
#pragma once

#include <boost/describe/class.hpp>

#include <span>

namespace reprise::economy {

/// Full credit up to `uncapped_seconds`, then a power law, then no more. Each function here throws
/// Error unless all is finite, 0 < uncapped <= flat-after, and 0 < exponent <= 1.
struct OfflineCurve {
  double uncapped_seconds = 3 * 3600;
  double exponent = 0.6;
  double flat_after_seconds = 24 * 3600;
};
BOOST_DESCRIBE_STRUCT(OfflineCurve, (), (uncapped_seconds, exponent, flat_after_seconds))

OfflineCurve expect_valid(const OfflineCurve& curve);

/// The seconds credited for one whole absence; never more than it lasted. Credits of the parts of
/// an absence add up to more, so leave a schedule to advance_over.
double offline_credit(double elapsed_seconds, const OfflineCurve& curve);

/// The same for many times at once, which is quicker. The two spans must not overlap.
void offline_credits(std::span<const double> elapsed_seconds, const OfflineCurve& curve,
                     std::span<double> credits);

/// The most that any absence is worth.
double max_offline_credit(const OfflineCurve& curve);

/// The real time by which this much had been credited; infinite if it never is.
double offline_elapsed(double credited_seconds, const OfflineCurve& curve);

/// What the next second away is worth, from 0 to 1.
double offline_credit_rate(double elapsed_seconds, const OfflineCurve& curve);

}  // namespace reprise::economy
