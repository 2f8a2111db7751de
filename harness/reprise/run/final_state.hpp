// Keeps what `run` needs of a game's last state, since the game itself ends with the run.
#pragma once

#include <reprise/run/runner.hpp>

#include <cstdint>

namespace reprise {

/// List it after the other observers, since a game's own save may change its state.
struct FinalState final : RunObserver {
  bool saves = false;  ///< Whether to fill in `save`.
  Hash hash{};
  SaveFile save;

  std::uint64_t next_stop(const Run& run, std::uint64_t) override { return run.last_tick(); }
  void on_stop(const Run& run) override {
    hash = Hasher{}.hash(run.instance());
    if (saves) save = run.save();
  }
};

}  // namespace reprise
