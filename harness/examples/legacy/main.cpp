#include "adapter.hpp"

#include <reprise/harness.hpp>

int main(int argc, char** argv) { return reprise::main<MarchesSim>(argc, argv); }
