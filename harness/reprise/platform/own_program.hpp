// Finds the running program's file, so that it can replay logs in fresh copies of itself.
#pragma once

#include <string>

namespace reprise {

/// The path of the running program, by which it starts itself again. `argv0` will not do for that:
/// it may be a bare name, or relative to a folder that the game has since left.
std::string own_program(const char* argv0);

}  // namespace reprise
