// Lets the `heap-fill` check see into a game's own allocator, whose blocks malloc never refills.
#pragma once

#include <atomic>
#include <cstddef>

namespace reprise {
namespace detail {

/// Holds the byte to fill with, in a replay that `verify` starts.
inline constexpr const char* heap_fill_variable = "REPRISE_HEAP_FILL";

/// False once it is known that this process fills nothing.
extern std::atomic<bool> may_fill;

void fill_if_asked(void* block, std::size_t size);

}  // namespace detail

/// Call this on each block that an allocator hands out, and on each that it takes back, before it
/// writes its own links there. Under `heap-fill` it overwrites the block, so that a read of
/// uninitialised or freed memory shows. Otherwise it does nothing. It allocates nothing, and is
/// safe from any thread, shared library or static initialiser.
inline void fill_uninitialised(void* block, std::size_t size) {
  if (detail::may_fill.load(std::memory_order_relaxed)) [[unlikely]] {
    detail::fill_if_asked(block, size);
  }
}

}  // namespace reprise
