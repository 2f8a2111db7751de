// Catch-up is a simulation's `advance(n)`: a short cut over n ticks with no input, as an idle game
// takes for time spent offline. This runs it beside n single ticks, and measures how far the two
// states drift apart.
#pragma once

#include <reprise/run/request.hpp>

#include <string_view>

namespace reprise {

/// Where the result goes in TraceEnd::probes.
inline constexpr std::string_view catch_up_key = "catch-up";

/// Puts the result, or the failure of a run, into `end`. The simulation must have `advance`.
void run_catch_up(const Replay& replay, CatchUpRequest request, TraceEnd& end);

/// Does the same for the longest few stretches, with the ticks of the run that it observes. It can
/// serve only a run of the whole log.
extern const ProbeKind catch_up_probe;

}  // namespace reprise
