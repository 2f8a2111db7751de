// Lets a simulation's bot make the inputs of a replay while it runs. The replay starts with no
// inputs, and ends with all that the bot gave.
#pragma once

#include <reprise/run/runner.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace reprise {

class BotPlayer final : public RunObserver {
 public:
  /// Gets each input, as a line of a log, before it applies.
  using OnInput = std::function<void(const std::string& line)>;

  /// The bot draws from `rng`, and never from the simulation's generator. A simulation with no bot
  /// gets no inputs.
  BotPlayer(Replay& replay, Rng rng, OnInput on_input = {});

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;

 private:
  Replay& replay_;
  Rng rng_;
  OnInput on_input_;
};

}  // namespace reprise
