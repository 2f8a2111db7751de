// Compares advance(n) with n single ticks, over the longest stretches that have no input.
#pragma once

#include <reprise/replay/runner.hpp>

#include <vector>

namespace reprise {

class CatchUp final : public RunObserver {
 public:
  CatchUp(const Replay& replay, bool every_stretch);

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;

  void finish(TraceEnd& end) const;

 private:
  struct Stretch {
    std::uint64_t start;
    std::uint64_t end;
  };

  void compare(const Run& run, const Stretch& stretch);

  double tolerance_;
  std::vector<Stretch> stretches_;
  std::size_t next_ = 0;
  Json advanced_;
  std::vector<Json> passed_through_;  // States along the stretch, for the size of each number.
  double worst_drift_ = 0;
  std::string worst_place_;
  ProbeResult result_;
};

}  // namespace reprise
