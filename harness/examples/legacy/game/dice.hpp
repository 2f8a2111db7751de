// The game's own generator. Its draw hook is all that the game knows of Reprise.
#pragma once

#include <reprise/base/draw.hpp>

#include <cstdint>

namespace marches {

class Dice {
 public:
  Dice(std::uint32_t id, std::uint32_t state) : id_(id), state_(state) {}

  /// From 0 to one less than `sides`.
  std::uint32_t roll(std::uint32_t sides, reprise::Site caller = reprise::Site::here()) {
    state_ = state_ * 1664525 + 1013904223;
    reprise::report_draw(state_, reprise::Stream{id_}, caller);
    return (state_ >> 16) % sides;
  }

  std::uint32_t state() const { return state_; }
  void set_state(std::uint32_t state) { state_ = state; }

 private:
  std::uint32_t id_;
  std::uint32_t state_;
};

}  // namespace marches
