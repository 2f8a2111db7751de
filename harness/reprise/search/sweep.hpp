// A sweep lets the bot play many seeds, verifies each game under every check, and keeps the logs
// that fail. It can be stopped at any time, and the same sweep then carries on.
#pragma once

#include <reprise/checks/verify.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// "1..1000", or one seed.
struct SeedRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  /// Throws Error.
  static SeedRange parse(std::string_view text);
  /// This shard's seeds. Throws Error if they are too many.
  std::vector<std::uint64_t> part(Shard shard) const;
};

std::string to_string(const SeedRange& range);

struct SweepOptions {
  std::string simulation;
  SeedRange seeds;
  Shard shard;
  std::uint64_t ticks = 1000;         ///< For each seed.
  std::vector<std::string> settings;  ///< As `--set` takes them.
  std::vector<std::string> assets;    ///< As `--asset` takes them.
  std::string folder;                 ///< For failing logs and progress; by default sweep-SIM.
  std::optional<std::uint64_t> most_failures;  ///< No seed starts once this many have failed.
  VerifyOptions checks;
};

struct Swept {
  Results results;  ///< A verdict for each seed that was played, now or by an earlier sweep.
  std::size_t seed_count = 0;  ///< How many there would be, had it not stopped early.
};

/// Calls `on_failure`, from any thread, for each seed that fails. Throws Error for bad options.
Swept sweep_seeds(const Program& program, const SweepOptions& options,
                  FunctionRef<void(const Verdict&)> on_failure);

}  // namespace reprise
