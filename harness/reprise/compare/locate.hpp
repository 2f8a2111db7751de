#pragma once

#include <reprise/compare/comparison.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/formats/finding.hpp>
#include <reprise/run/side.hpp>

#include <filesystem>
#include <optional>

namespace reprise {

struct LocateOptions {
  CompareOptions compare;
  /// Of the first look. Finer looks keep its hashed ticks and its time-out.
  TraceRequest request;
  /// Lets finer looks start from saves, where that gives the same hashes as the whole replay.
  bool may_resume = false;
  /// What the caller knows to differ. The traces say the rest.
  BuildDifferences build_differences;
  /// Without values, a finding has the tick, system, draw and paths, and no state is written.
  bool finds_values = true;
  /// Where to leave both states; a new temporary folder if empty. No file there is replaced.
  std::filesystem::path state_folder;
};

struct Located {
  std::optional<Finding> finding;
  std::uint64_t comparisons = 0;   ///< In the first look.
  std::vector<std::string> notes;  ///< About fields that only one side has.
  TracePair first_pass;
};

/// Compares two sides, and if they part, replays more and more finely to find the first tick,
/// system, draw and fields. `first_pass` spares the first replay if the caller has made it.
/// A mismatch that the finer replays do not show again is still a finding.
Located locate(const Side& a, const Side& b, const LocateOptions& options,
               std::optional<TracePair> first_pass = std::nullopt);

}  // namespace reprise
