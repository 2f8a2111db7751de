// What the files of the planted game share.
#pragma once

#include <stdexcept>
#include <string>

namespace mill {

/// A game's own allocator, in a shared library. It has one block.
unsigned char* take_block();
void give_back(unsigned char* block);
/// What that library's static initialiser found in a new block.
int byte_read_at_load();

/// What a correct game may do. Each throws if the C library does not behave as it should.
void wait_in_every_way();
void wait_for_long();
void compute_exact_results();
void list_in_every_way(const std::string& folder);
void allocate_in_every_way();
void load_the_users_locale();

inline void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

}  // namespace mill
