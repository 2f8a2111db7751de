// The answering end of a request: what the `trace` command does once its options are read.
#pragma once

#include <reprise/run/request.hpp>

namespace reprise {

/// If it is set, the stack is filled with the byte that it gives.
inline constexpr const char* stack_fill_variable = "REPRISE_STACK_FILL";

/// Does the job in this process, and gives each line of its trace as it is made, so that a crash
/// leaves the lines up to it. False if the run failed. A bot that plays adds its inputs to
/// `replay`.
bool take_trace(Replay& replay, const TraceJob& job, ByteSink emit);

}  // namespace reprise
