// All that a program needs to put its simulation under the harness. See docs/getting-started.md.
#pragma once

#include <reprise/base/fill.hpp>
#include <reprise/cli/main.hpp>
#include <reprise/formats/assets.hpp>
#include <reprise/sim/adapter.hpp>

#ifdef REPRISE_FUZZER  // From reprise_add_fuzzer.
#include <reprise/search/fuzz/simulation_targets.hpp>
#endif

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace reprise {

/// Gives a program every command, for each of these simulations.
template <class... Sims>
int main(int argc, char** argv) {
#ifdef REPRISE_FUZZER
  if (fuzz::is_asked_for(argc, argv)) {
    return fuzz::main(fuzz::targets_of({fuzz::subject_of<Sims>()...}), argc, argv);
  }
#endif
  const std::array<Simulation, sizeof...(Sims)> simulations{simulation_of<Sims>()...};
  return run_command_line(simulations, argc, argv);
}

}  // namespace reprise
