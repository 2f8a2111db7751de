#pragma once

#include <reprise/base/function_ref.hpp>

#include <optional>
#include <string>

namespace reprise {

/// Runs `work` in a copy of this process, which prints nothing and then ends. Gives its answer, or
/// nothing if it crashed, used more than `cpu_seconds`, or could not be started, as outside Linux.
std::optional<std::string> in_a_forked_copy(FunctionRef<std::string()> work, double cpu_seconds);

}  // namespace reprise
