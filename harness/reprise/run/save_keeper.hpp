// Leaves saves along a run, so that a finer pass over a late tick need not replay from the start.
#pragma once

#include <reprise/run/tracer.hpp>

#include <chrono>
#include <filesystem>
#include <optional>

namespace reprise {

/// Saves just `only_tick` or, without one, as often as costs a small part of the run's time.
class SaveKeeper final : public RunObserver {
 public:
  SaveKeeper(const std::filesystem::path& folder, Sampling sampling,
             std::optional<std::uint64_t> only_tick)
      : folder_(std::filesystem::absolute(folder)),
        sampling_(std::move(sampling)),
        only_tick_(only_tick) {}

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;

 private:
  using Clock = std::chrono::steady_clock;

  void keep(const Run& run) const;

  std::filesystem::path folder_;
  Sampling sampling_;
  std::optional<std::uint64_t> only_tick_;
  Clock::time_point last_save_ = Clock::now();
  std::optional<Clock::duration> save_cost_;
};

/// The last save that a SaveKeeper left at or before `tick`.
std::optional<std::filesystem::path> latest_kept_save(const std::filesystem::path& folder,
                                                      std::uint64_t tick);

}  // namespace reprise
