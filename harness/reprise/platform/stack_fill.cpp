#include <reprise/platform/stack_fill.hpp>

#include <reprise/base/compiler.hpp>

#include <array>

// As a tail call, fill_stack also covers the frame of the function that calls it.
#if defined(__GNUC__) && !defined(__clang__)
#define REPRISE_TAIL_CALLS [[gnu::optimize("optimize-sibling-calls")]]
#else
#define REPRISE_TAIL_CALLS
#endif

namespace reprise {

#if defined(__x86_64__) && defined(__linux__)

// It has no frame of its own. One would leave a gap just where a small function keeps its
// variables.
[[gnu::naked]] REPRISE_NOINLINE void fill_stack(unsigned char /*byte*/, std::size_t /*depth*/) {
  asm(R"(
    mov %edi, %eax
    mov %rsi, %rcx
    mov %rsp, %rdi
    sub %rsi, %rdi
    rep stosb
    ret
  )");
}

#else

REPRISE_NOINLINE void fill_stack(unsigned char byte, std::size_t depth) {
  std::array<volatile unsigned char, 16384> block;
  if (depth > block.size()) fill_stack(byte, depth - block.size());
  for (volatile unsigned char& each : block) each = byte;
}

#endif

REPRISE_TAIL_CALLS void StackFillingObserver::enter_system(std::string_view name) {
  inner_.enter_system(name);
  fill_stack(byte_, depth_);
}

REPRISE_TAIL_CALLS void StackFillingObserver::leave_system() {
  inner_.leave_system();
  fill_stack(byte_, depth_);
}

}  // namespace reprise
