// All that a program needs to put its simulation under the harness. See docs/getting-started.md.
#pragma once

#include <reprise/cli/main.hpp>
#include <reprise/replay/adapter.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace reprise {

/// Gives a program every command, for each of these simulations.
template <class... Sims>
int main(int argc, char** argv) {
  const std::array<Simulation, sizeof...(Sims)> simulations{simulation_of<Sims>()...};
  return run_command_line(simulations, argc, argv);
}

}  // namespace reprise
