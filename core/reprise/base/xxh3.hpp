// Internal: XXH3, compiled for the widest vectors that this processor has. The hashes are the same.
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstddef>
#include <cstdint>

namespace reprise::detail {

struct Xxh3 {
  std::uint64_t (*whole)(const void* data, std::size_t size);
  void (*update)(XXH3_state_t* stream, const void* data, std::size_t size);
};

// Static, so that each file that calls it gets XXH3 as compiled with its own flags.
static constexpr Xxh3 xxh3_of_this_file() {
  return {
      [](const void* data, std::size_t size) -> std::uint64_t { return XXH3_64bits(data, size); },
      [](XXH3_state_t* stream, const void* data, std::size_t size) {
        XXH3_64bits_update(stream, data, size);
      }};
}

extern const Xxh3 xxh3_with_avx2;

Xxh3 fastest_xxh3();

}  // namespace reprise::detail
