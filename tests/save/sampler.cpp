#include "fuzz/sampler.hpp"

#include <reprise/harness.hpp>

int main(int argc, char** argv) { return reprise::main<reprise::fuzz::SamplerSim>(argc, argv); }
