// Makes a new log and its golden, which `verify` can then check.
#pragma once

#include <reprise/run/program.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

struct RecordOptions {
  std::string simulation;
  std::string log;  ///< Where to write it. The golden goes beside it.
  std::uint64_t ticks = 0;
  std::optional<std::uint64_t> seed;  ///< With a save, only the bot's.
  std::vector<std::string> settings;  ///< As `--set` takes them.
  std::vector<std::string> assets;    ///< As `--asset` takes them.
  std::string save;                   ///< To start from, in place of a seed and settings.
  bool with_bot = false;
  bool overwrites = false;
  std::optional<std::uint64_t> timeout_seconds;
};

struct Recorded {
  std::optional<RunFailure> failure;  ///< If there is one, the log was kept and has no golden.
  std::uint64_t input_count = 0;
  Hash hash{};  ///< Of the last state.
};

/// Throws Error for bad options, or a config that is refused, before any file is written.
Recorded record_log(const Program& program, const RecordOptions& options);

}  // namespace reprise
