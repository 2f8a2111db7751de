// Keeps the heap shuffled for a whole run. Each size class has a small pool of real blocks, and an
// allocation swaps a new block for a random one of them. Nothing is written into a block, so
// glibc's fill stays in it, and free and realloc need no change.
#include <preload/interpose.hpp>
#include <preload/switches.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>

namespace reprise::preload {
namespace {

using Shuffle = Switch<shuffle_heap_variable>;

// Classes are 8 bytes apart up to 1 KiB, and from there eight to each doubling.
constexpr std::size_t largest_small_block = 1024;
constexpr std::size_t largest_block = std::size_t{256} * 1024;
constexpr std::size_t pooled_alignment = 64;

struct SizeClass {
  std::size_t index;
  std::size_t size;
};

constexpr SizeClass class_of(std::size_t size) {
  if (size <= largest_small_block) return {(size + 7) / 8, (size + 7) / 8 * 8};
  const std::size_t step = std::bit_ceil(size) / 16;
  const std::size_t steps = (size + step - 1) / step;
  const std::size_t doublings = std::countr_zero(step * 8 / largest_small_block);
  return {largest_small_block / 8 + doublings * 8 + steps - 8, steps * step};
}

// It has no lock, so it is safe across fork.
struct Pool {
  std::atomic<std::uint64_t> swaps;
  std::array<std::atomic<void*>, 64> blocks;
};

using Pools = std::array<Pool, class_of(largest_block).index + 1>;
constinit Pools plain_pools{};
constinit Pools aligned_pools{};

// SplitMix64's output for this count.
std::uint64_t scrambled(std::uint64_t count) {
  std::uint64_t bits = (count + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  return (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
}

bool is_pooled(std::size_t size) { return size > 0 && size <= largest_block && Shuffle::is_on(); }

bool is_pooled(std::size_t size, std::size_t alignment) {
  return is_pooled(size) && std::has_single_bit(alignment) && alignment >= sizeof(void*) &&
         alignment <= pooled_alignment;
}

void* take_from(Pools& pools, std::size_t size, void* (*allocate)(std::size_t)) {
  const SizeClass size_class = class_of(size);
  Pool& pool = pools[size_class.index];
  // Large classes keep fewer blocks, which bounds the memory that lies idle.
  const std::size_t slots =
      std::clamp<std::size_t>(largest_block / size_class.size, 4, pool.blocks.size());
  // Slots start empty, so the first few calls go round again and fill some.
  while (void* fresh = allocate(size_class.size)) {
    const std::uint64_t random = scrambled(pool.swaps.fetch_add(1, std::memory_order_relaxed));
    if (void* block = pool.blocks[((random >> 32) * slots) >> 32].exchange(fresh)) return block;
  }
  return nullptr;
}

}  // namespace

REPRISE_REPLACE(void*, malloc, (std::size_t size)) {
  const auto next = REPRISE_NEXT(malloc);
  return is_pooled(size) ? take_from(plain_pools, size, next) : next(size);
}

REPRISE_REPLACE(void*, calloc, (std::size_t count, std::size_t each)) {
  std::size_t size = 0;
  // Small blocks never go to the next calloc: before glibc 2.34, dlsym asks for one as it finds it.
  if (__builtin_mul_overflow(count, each, &size) || size > largest_block) {
    return REPRISE_NEXT(calloc)(count, each);
  }
  void* block = replaced_malloc(size);
  return block != nullptr ? std::memset(block, 0, size) : nullptr;
}

// Lua, for one, allocates only through this.
REPRISE_REPLACE(void*, realloc, (void* block, std::size_t size)) {
  return block == nullptr && is_pooled(size) ? replaced_malloc(size)
                                             : REPRISE_NEXT(realloc)(block, size);
}

REPRISE_REPLACE(void*, aligned_alloc, (std::size_t alignment, std::size_t size)) {
  if (!is_pooled(size, alignment)) return REPRISE_NEXT(aligned_alloc)(alignment, size);
  const std::size_t whole = (size + pooled_alignment - 1) / pooled_alignment * pooled_alignment;
  return take_from(aligned_pools, whole, [](std::size_t bytes) {
    return REPRISE_NEXT(aligned_alloc)(pooled_alignment, bytes);
  });
}

REPRISE_REPLACE(int, posix_memalign, (void** result, std::size_t alignment, std::size_t size)) {
  if (!is_pooled(size, alignment)) return REPRISE_NEXT(posix_memalign)(result, alignment, size);
  void* block = replaced_aligned_alloc(alignment, size);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

}  // namespace reprise::preload
