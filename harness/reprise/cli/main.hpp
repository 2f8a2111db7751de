// The entry point that reprise::main calls.
#pragma once

#include <reprise/sim/simulation.hpp>

namespace reprise {

/// The whole command line, for simulations that are already behind the run-time interface.
int run_command_line(Simulations simulations, int argc, char** argv);

}  // namespace reprise
