#include <support/allocations.hpp>

#include <cstdlib>
#include <new>

namespace {
std::size_t allocations = 0;
}

std::size_t reprise::testing::allocation_count() { return allocations; }

// The other forms of new and delete lead to these, bar the aligned ones, which only create_flow and
// a copy of a flow use.
void* operator new(std::size_t size) {
  ++allocations;
  void* const memory = std::malloc(size + 1);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size + 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
