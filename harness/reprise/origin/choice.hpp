// Chooses the lines to name, and says whether the first is certain.
#pragma once

#include <reprise/origin/suspect.hpp>

namespace reprise {

inline constexpr std::size_t most_lines_named = 3;

/// A suspect, with what is needed of its recording once that is gone.
struct PlacedSuspect {
  Suspect suspect;
  OriginLine line;
  std::uint64_t tick = 0;
  StepName system;
};

/// The lines in which the sides' sources differ. One has a function if it lies in one that ran.
struct Edits {
  std::vector<OriginLine> lines;
  bool is_complete = true;
};

/// Fills in the origin's lines, and what goes with the first. Of suspects with equal grounds, the
/// first is the likeliest.
void choose_lines(std::vector<PlacedSuspect> suspects, const Edits& edits, Origin& origin);

}  // namespace reprise
