// What the `diff` command does: it works out which two things it was given, which may be builds,
// trace files or players' bundles, and locates where they diverge.
#pragma once

#include <reprise/compare/locate.hpp>
#include <reprise/formats/result.hpp>
#include <reprise/run/program.hpp>

#include <string>
#include <vector>

namespace reprise {

struct DiffOptions {
  /// A log and up to two builds or traces; two traces; two bundles; or a bundle and a build.
  std::vector<std::string> operands;
  Variation variation_a;
  Variation variation_b;
  LocateOptions locate;
};

/// A verdict with one check. A side that is not named is this program. Throws Error for operands
/// and options that do not go together.
Verdict diff(const Program& program, DiffOptions options);

}  // namespace reprise
