// Puts a node of a recording into the words of a report.
#pragma once

#include <reprise/origin/recording.hpp>

namespace reprise {

Operation operation_of(const Recording& recording, NodeId id);

/// The same for one of the `steps` of an expression. One inside a library is shown as the call.
Operation operation_in(const Recording& recording, NodeId shown, const std::vector<NodeId>& steps,
                       const std::vector<Slice>& inputs);

CallStack call_stack_of(const Recording& recording, NodeId id);

/// The value, read as a float or a double.
double real_in(const Recording& recording, Slice value);

}  // namespace reprise
