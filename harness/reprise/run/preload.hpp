// Loads harness/preload/ into a child, to change what the C library does there from its very start.
// The library is built into this program, and written to a temporary file when it is first needed.
#pragma once

#include <reprise/run/disturbance.hpp>

#include <cstdint>
#include <string_view>

namespace reprise {

/// Asks for the effect of one of the variables in preload/switches.hpp. Does nothing where the
/// library cannot be preloaded, so the child must test that it took. Throws Error.
void switch_on(ChildSetup& setup, const char* variable, std::int64_t value = 1);

bool can_preload();

/// For a report, when an effect did not take.
std::string_view why_not_preloaded();

}  // namespace reprise
