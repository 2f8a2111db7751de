// The `reprise` program: the harness with the core's two simulations plugged in.
#include <reprise/harness.hpp>
#include <reprise/idle/simulation.hpp>
#include <reprise/world/simulation.hpp>

int main(int argc, char** argv) {
  return reprise::main<reprise::world::WorldSim, reprise::idle::IdleSim>(argc, argv);
}
