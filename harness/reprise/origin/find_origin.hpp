// From a finding's tick and fields to the source line: docs/origin.md has the method.
#pragma once

#include <reprise/formats/finding.hpp>
#include <reprise/run/side.hpp>

#include <cstdint>

namespace reprise {

struct OriginOptions {
  std::uint64_t budget = 0;  ///< See budget.hpp.
  std::optional<std::uint64_t> timeout_seconds;
  /// The sides are meant to be created differently, as with other counts of workers.
  bool has_other_settings = false;
};

/// The finding must have its exact tick and step. Where the search cannot be made, or stops short,
/// the origin's notes say why.
Origin find_origin(const Side& a, const Side& b, const Finding& finding,
                   const OriginOptions& options);

}  // namespace reprise
