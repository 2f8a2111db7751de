// A stray draw is one that code between two ticks, such as a renderer, takes from the simulation's
// generator. The games then part at some later, innocent draw.
#pragma once

#include <reprise/formats/finding.hpp>
#include <reprise/run/side.hpp>

namespace reprise {

/// If a stray draw explains the finding, makes that the draw at fault. A bundle lists the draws
/// before a tick as its first step, a frame.
void blame_stray_draw(Finding& finding, const TracePair& traces);

}  // namespace reprise
