// Finds the first random draw that differs, within the steps that a Comparison found at fault.
#pragma once

#include <reprise/compare/site_match.hpp>
#include <reprise/formats/finding.hpp>

#include <optional>
#include <span>
#include <vector>

namespace reprise {

/// The steps of one tick, and the run of them that is at fault, which may be empty.
struct StepsAtFault {
  std::span<const Step> tick;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::span<const Step> steps() const { return tick.subspan(begin, end - begin); }
};

/// The first draw within those steps whose site or value differs.
std::optional<DrawDifference> first_differing_draw(const StepsAtFault& a, const StepsAtFault& b,
                                                   const SiteMatch& sites);

/// Lines with two draws one after the other, as `f(rng.next(), rng.next())` has.
std::vector<DrawSite> lines_that_drew_twice(std::span<const Step> steps);

}  // namespace reprise
