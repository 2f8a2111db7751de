// Shows the stepper where the values of some fields are. The game's `visit` is stepped too, so a
// field that it gives by value is still traced to the memory that it came from.
#pragma once

#include <reprise/formats/execution.hpp>
#include <reprise/state/visitor.hpp>

namespace reprise {

void mark_fields(StateView state, const execution::Order& order, const execution::Stepper& stepper);

}  // namespace reprise
