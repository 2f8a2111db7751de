// Writes over the unused part of the stack, so that a variable which is read before it is set gives
// a value of our choosing.
#pragma once

#include <reprise/base/tick.hpp>

#include <cstddef>

namespace reprise {

/// Fills `depth` bytes below the caller's frame. Call the game right after it, from that frame.
void fill_stack(unsigned char byte, std::size_t depth);

/// Passes each call on, and then fills the stack, which that call has written to.
class StackFillingObserver final : public SystemObserver {
 public:
  StackFillingObserver(SystemObserver& inner, unsigned char byte, std::size_t depth)
      : inner_(inner), byte_(byte), depth_(depth) {}

  void enter_system(std::string_view name) override;
  void leave_system() override;

 private:
  SystemObserver& inner_;
  unsigned char byte_;
  std::size_t depth_;
};

}  // namespace reprise
