// Shares a verify's trials out among as few replays as will hold them.
#pragma once

#include <reprise/checks/check.hpp>

#include <deque>
#include <vector>

namespace reprise {

class ReplayPlan {
 public:
  explicit ReplayPlan(const CheckContext& context) : context_(context) {}

  /// Adds the trials of these checks. Once a lane has been run, no more may be added for it.
  void add(const Checks& checks);

  const SharedReplay& lane(ReplayLane lane) const {
    return replays_[static_cast<std::size_t>(lane)];
  }
  /// All that have a trial, but for ReplayLane::second_run.
  std::vector<const SharedReplay*> other_replays();

 private:
  static constexpr std::size_t lane_count = 3;

  SharedReplay& replay_of(ReplayLane lane) { return replays_[static_cast<std::size_t>(lane)]; }
  bool is_expected_to_fail(const Check& check) const;
  void place_anywhere(const Trial& trial);

  const CheckContext& context_;
  std::deque<Trial> trials_;
  std::deque<SharedReplay> replays_ =
      std::deque<SharedReplay>(lane_count);  // The lanes come first.
  std::deque<SharedReplay> lone_replays_;
};

}  // namespace reprise
