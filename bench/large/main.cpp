#include <reprise/harness.hpp>

#include "particles.hpp"

int main(int argc, char** argv) { return reprise::main<particles::ParticleSim>(argc, argv); }
