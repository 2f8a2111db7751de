// Finds where two sides diverge. A first pass compares checkpoints. Finer passes replay only the
// interval that differs, until it is one tick, and a last one lists that tick's steps.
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
  /// For the first pass. Finer passes keep its hashed ticks and its time-out.
  TraceRequest request;
  /// Lets finer passes start from saves, where that gives the same hashes as the whole replay.
  bool may_resume = false;
  /// The sides differ in how the run is observed, which a finer pass would change. So each further
  /// pass observes the run as the first did, and only ends earlier. That names no system.
  bool only_shortens = false;
  /// What the caller knows about the two builds. The traces' headers say the rest.
  BuildDifferences build_differences;
  bool has_other_settings = false;  ///< As in OriginOptions.
  /// Without values, a finding has the tick, system, draw and paths: no origin, and no state files.
  bool finds_values = true;
  /// Where to leave both states; a new temporary folder if empty. No file there is replaced.
  std::filesystem::path state_folder;
};

/// The outcome of locate.
struct Located {
  std::optional<Finding> finding;  ///< None if the sides agree.
  std::uint64_t comparisons = 0;   ///< In the first pass.
  std::vector<std::string> notes;  ///< About fields and ticks that were not compared.
  TracePair first_pass;
};

/// Compares two sides, and if they diverge, replays more and more finely to find the first tick,
/// system, draw and fields. `first_pass` spares the first replay if the caller has made it.
/// A mismatch that the finer replays do not show again is still a finding.
Located locate(const Side& a, const Side& b, const LocateOptions& options,
               std::optional<TracePair> first_pass = std::nullopt);

}  // namespace reprise
