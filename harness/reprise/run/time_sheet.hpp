// Adds up where a replay's time goes, for the summary of a verify.
#pragma once

#include <array>
#include <chrono>
#include <map>
#include <string>

namespace reprise {

enum class Activity { starting, ticks, frames, saves, hashing };

class TimeSheet {
 public:
  static constexpr std::array<const char*, 5> names{"starting", "ticks", "frames",
                                                    "saves and rollbacks", "hashing and probes"};

  void switch_to(Activity activity) {
    const Clock::time_point now = Clock::now();
    spent_[static_cast<std::size_t>(activity_)] += now - since_;
    since_ = now;
    activity_ = activity;
  }

  /// Up to the last switch.
  std::map<std::string, double> seconds() const {
    std::map<std::string, double> by_name;
    for (std::size_t i = 0; i < names.size(); ++i) by_name[names[i]] = spent_[i].count();
    return by_name;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::array<std::chrono::duration<double>, names.size()> spent_{};
  Activity activity_ = Activity::starting;
  Clock::time_point since_ = Clock::now();
};

}  // namespace reprise
