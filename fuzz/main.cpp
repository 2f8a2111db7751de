#include "fuzz/targets.hpp"

int main(int argc, char** argv) {
  return reprise::fuzz::main(reprise::fuzz::all_targets(), argc, argv);
}
