// What a process plays before the run that is traced, to show what one game leaves to the next.
#pragma once

#include <reprise/run/request.hpp>

namespace reprise {

/// Plays the variation's other game, and then its earlier runs. Leaves their hashes in `end`, and
/// any failure of an earlier run. Of `options`, they take the stack's fill and the time sheet.
void play_earlier_games(const Replay& replay, const Variation& variation, const RunOptions& options,
                        TraceEnd& end);

}  // namespace reprise
