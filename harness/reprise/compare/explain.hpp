// Turns a divergence into a Finding, with whatever detail the two traces hold.
#pragma once

#include <reprise/compare/comparison.hpp>
#include <reprise/formats/finding.hpp>

namespace reprise {

/// Fills in the system, the draw and the paths. The values come from add_values.
Finding explain(const Comparison& comparison, const TracePair& traces, Divergence divergence);

/// Adds the values that differ between two states, and says whether there were any.
bool add_values(Finding& finding, const Comparison& comparison, const JsonText& a,
                const JsonText& b, const FieldPaths& float_paths);

/// Which top-level fields differ at each tick that both traces sample.
std::vector<Spread> spread_of(const Comparison& comparison, const Trace& a, const Trace& b);

/// What may differ between two sides' builds, besides their source. A suggestion names only causes
/// that these allow.
struct BuildDifferences {
  bool compilers = false;
  bool flags = false;
  bool math_libraries = false;
};

/// Adds a likely cause, where the evidence points to one.
void add_suggestions(Finding& finding, BuildDifferences differences);

}  // namespace reprise
