// Turns random draws into the counts, hashes and lists that a trace holds. A draw is one number
// taken from a generator; a stream is one generator's sequence; a keyed draw depends on a key and
// not on its place in a sequence.
#pragma once

#include <reprise/base/draw.hpp>
#include <reprise/formats/trace.hpp>

#include <atomic>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace reprise {

/// A hash of draws that sees their order within each stream, but not how streams interleave, nor
/// the order of keyed draws. Sites are left out: a line that only moved is no difference.
class DrawHasher {
 public:
  void add(const Draw& draw);
  /// Gives the hash, which is zero for no draws, and starts again.
  Hash take();

 private:
  std::uint64_t sum_ = 0;
  std::uint64_t main_count_ = 0;
  std::map<std::uint64_t, std::uint64_t> other_counts_;
};

/// Counts and hashes the draws of every thread, and lists them when asked to.
class DrawLog final : public DrawSink {
 public:
  void on_draw(const Draw& draw) override;

  // The rest are for the thread that runs the tick, between systems.

  /// A frame may use a generator of its own, so its draws are listed but not counted or hashed.
  void set_in_frame(bool in_frame);
  void set_listing(bool listing);
  /// Credits the draws since the last call to `system`.
  void credit(std::string_view system);
  /// Moves the listed draws, and their hash, into `step`.
  void take_step(Step& step);
  /// Moves the counts and the hash since the last call into `sample`.
  void take_interval(Sample& sample);

 private:
  class Lock;

  std::atomic_flag busy_;
  bool in_frame_ = false;
  bool listing_ = false;
  std::atomic<std::uint64_t> uncredited_ = 0;  // Written under the lock.
  std::map<std::string, std::uint64_t, std::less<>> counts_;
  DrawHasher hasher_;
  std::vector<Draw> listed_;
};

}  // namespace reprise
