// The answering end of a request: what the `trace` command does once its options are read.
#pragma once

#include <reprise/run/request.hpp>

#include <functional>
#include <string>

namespace reprise {

/// Does the job in this process, and gives its trace a line at a time, so that a crash leaves the
/// lines up to it. False if the run failed. A bot that plays adds its inputs to `replay`.
bool take_trace(Replay& replay, const TraceJob& job,
                const std::function<void(const std::string& line)>& emit);

}  // namespace reprise
