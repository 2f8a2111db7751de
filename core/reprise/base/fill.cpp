#include <reprise/base/fill.hpp>

#include <cstdlib>
#include <cstring>

namespace reprise::detail {

constinit std::atomic<bool> may_fill = true;

// Each library's copy asks the environment for itself. Looking for a hook in the program would not
// do: dlsym may allocate, and our caller may be the process's malloc.
void fill_if_asked(void* block, std::size_t size) {
  static const int byte = [] {
    const char* text = std::getenv(heap_fill_variable);
    may_fill = text != nullptr && *text != 0;
    return may_fill ? std::atoi(text) : -1;
  }();
  if (byte >= 0 && block != nullptr) std::memset(block, byte, size);
}

}  // namespace reprise::detail
