// From two traces that part to a Finding, using whatever detail they hold.
#pragma once

#include <reprise/compare/comparison.hpp>
#include <reprise/formats/finding.hpp>

namespace reprise {

/// The system, the draw and the paths. The values come from add_values.
Finding explain(const Comparison& comparison, const TracePair& traces, Divergence divergence);

/// Adds the values that differ between two states, and says whether there were any.
bool add_values(Finding& finding, const Comparison& comparison, const Json& a, const Json& b,
                std::span<const std::string> float_paths);

std::vector<Spread> spread_of(const Comparison& comparison, const Trace& a, const Trace& b);

/// What may differ between two sides, besides their source. A hint blames nothing else.
struct BuildDifferences {
  bool compilers = false;
  bool flags = false;
  bool math_libraries = false;
};

/// Adds what the evidence suggests, and no more.
void add_suggestions(Finding& finding, BuildDifferences differences);

}  // namespace reprise
