#pragma once

#include <reprise/base/files.hpp>
#include <reprise/run/runner.hpp>

#include <optional>

namespace reprise {

/// Plays a replay with its simulation's bot, if it has one. Each input is added to the replay, and
/// is in the file before it applies, so that a crash or a hang loses none.
class BotPlayer final : public RunObserver {
 public:
  /// The bot's generator is its own, seeded from `seed`. Throws Error unless the file is new.
  BotPlayer(Replay& replay, std::uint64_t seed, const std::filesystem::path& inputs);

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;

  /// Those that were loaded after the last tick.
  const std::vector<std::string>& libraries() const { return libraries_; }

 private:
  Replay& replay_;
  Rng rng_;
  std::optional<GrowingFile> file_;
  std::vector<std::string> libraries_;
};

}  // namespace reprise
