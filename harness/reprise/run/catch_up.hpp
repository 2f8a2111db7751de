#pragma once

#include <reprise/run/runner.hpp>

namespace reprise {

/// Compares advance(n) with n single ticks, over the longest stretches that have no input, or over
/// every one. Puts the result, or the failure of a run, into `end`.
void check_catch_up(const Replay& replay, bool every_stretch, TraceEnd& end);

}  // namespace reprise
