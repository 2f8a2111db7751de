// A step rate says how often a game would draw a frame between its ticks.
#pragma once

#include <reprise/base/function_ref.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace reprise {

/// Ticks per frame: "7", "1/60", or "jitter" for seeded, uneven frames. Where the frames fall
/// depends on the tick alone, so a run that starts from a save has the same ones.
class Rate {
 public:
  /// Throws Error.
  static Rate parse(std::string_view text);

  bool is_below_one() const { return frames_ > 1; }
  std::uint64_t frames_per_tick() const { return frames_; }
  /// Whether most ticks go by with no frame.
  bool is_sparse() const { return ticks_ >= 100; }
  /// The first tick, from `tick` on, that frames follow.
  std::uint64_t next_frame_from(std::uint64_t tick) const;
  /// Gives how far towards the next tick each frame after such a tick lies, in [0, 1).
  void each_frame_after(std::uint64_t tick, FunctionRef<void(double between)> frame) const;

  friend std::string to_string(const Rate& rate);

 private:
  std::uint64_t ticks_ = 1;
  std::uint64_t frames_ = 1;
  bool jitters_ = false;
};

}  // namespace reprise
