#include <reprise/base/fill.hpp>

#include <array>

#include "mill.hpp"

namespace mill {
namespace {

std::array<unsigned char, 32> arena;
const int first_byte = *take_block();

}  // namespace

unsigned char* take_block() {
  reprise::fill_uninitialised(arena.data(), arena.size());
  return arena.data();
}

void give_back(unsigned char* block) { reprise::fill_uninitialised(block, arena.size()); }

int byte_read_at_load() { return first_byte; }

}  // namespace mill
