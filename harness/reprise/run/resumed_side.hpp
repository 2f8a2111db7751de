// A run that is handed from process to process by its saves, as when a player loads a game on
// another day, or joins one late. Nothing but the save passes from one process to the next.
#pragma once

#include <reprise/run/side.hpp>

#include <string>
#include <vector>

namespace reprise {

/// After each of `restarts`, the game is saved and the next of `processes` goes on with it, in a
/// ring. The trace reads as one run's, with a reload at each restart. A request leaves out any
/// restart that lies between two of its samples. `replay` must outlive the side.
Side resumed_side(std::string name, const Replay& replay, Ranges restarts,
                  std::vector<Side> processes);

}  // namespace reprise
