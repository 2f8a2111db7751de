// `heap-fill` finds reads of uninitialised heap memory, and `heap-layout` finds results that depend
// on addresses, as when a map is keyed by pointers.
#include <preload/switches.hpp>
#include <reprise/base/fill.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/run/preload.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

constexpr unsigned char heap_fill_byte = 0x5a;

bool is_heap_filled() {
  void* (*volatile allocate)(std::size_t) = std::malloc;  // So that the read is not optimised out.
  auto* block = static_cast<unsigned char*>(allocate(64));
  const bool is_filled = std::count(block, block + 64, heap_fill_byte) == 64;
  std::free(block);
  unsigned char own_block = 0;
  fill_uninitialised(&own_block, 1);
  return is_filled && own_block == heap_fill_byte;
}

// Frees blocks of many sizes in a shuffled order, for the game to be given next. Address space
// randomisation is not enough, since it keeps allocations in the same order. Those blocks get
// used up, so this is for an allocator that the preloaded library cannot reach. Says whether the
// heap is now shuffled, by either.
bool shuffle_heap() {
  // The half that is kept must outlive the run, and stay where a leak checker finds it.
  static std::vector<void*>& blocks = *new std::vector<void*>;
  for (std::size_t size = 8; size <= 8192; size += size < 1024 ? 16 : 256) {
    const int count = size < 256 ? 256 : 16;
    for (int i = 0; i < count; ++i) blocks.push_back(std::malloc(size));
  }
  Rng rng{0x68656170};
  for (std::size_t i = blocks.size(); i > 1; --i) std::swap(blocks[i - 1], blocks[rng.below(i)]);
  for (const std::size_t kept = blocks.size() / 2; blocks.size() > kept; blocks.pop_back()) {
    std::free(blocks.back());
  }
  std::array<void*, 16> canaries{};
  for (void*& canary : canaries) canary = std::malloc(40);
  const bool is_shuffled = !std::is_sorted(canaries.begin(), canaries.end(), std::less{}) &&
                           !std::is_sorted(canaries.begin(), canaries.end(), std::greater{});
  for (void* canary : canaries) std::free(canary);
  return is_shuffled;
}

class HeapFillCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "heap-fill"; }
  std::string_view description() const override {
    return "with uninitialised heap memory filled differently";
  }
  std::string_view why_ineffective() const override {
    return "this allocator cannot be made to fill new memory";
  }

  void prepare(ChildSetup& setup) const override { setup.heap_fill = heap_fill_byte; }
  void hold_steady(ChildSetup& setup) const override { setup.heap_fill = 0; }
  bool apply() const override { return is_heap_filled(); }
  FailureMeaning meaning() const override { return {.is_cured_by_holding_steady = true}; }
};

class HeapLayoutCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "heap-layout"; }
  std::string_view description() const override {
    return "with the heap laid out differently (other addresses)";
  }
  std::string_view why_ineffective() const override {
    return "this allocator did not change its order";
  }

  void prepare(ChildSetup& setup) const override {
    switch_on(setup, preload::shuffle_heap_variable);
  }
  bool apply() const override { return shuffle_heap(); }
  // Every other trial moves addresses too.
  FailureMeaning meaning() const override { return {.spoils_other_trials = true}; }
};

}  // namespace

const Check& heap_fill_check() {
  static const HeapFillCheck check;
  return check;
}

const Check& heap_layout_check() {
  static const HeapLayoutCheck check;
  return check;
}

}  // namespace reprise
