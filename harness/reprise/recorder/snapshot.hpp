// A copy of any state that is quick to make. Only the process that made it can read it.
#pragma once

#include <reprise/json/json.hpp>
#include <reprise/recorder/tape.hpp>
#include <reprise/state/visitor.hpp>

namespace reprise {

void write_snapshot(StateView state, Tape& tape);

/// What state_to_json would have given.
Json snapshot_to_json(std::string_view bytes);

}  // namespace reprise
