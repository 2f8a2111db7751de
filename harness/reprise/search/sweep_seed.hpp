// One seed of a sweep: played by the bot, verified, and shrunk and kept if it fails.
#pragma once

#include <reprise/checks/verify.hpp>
#include <reprise/formats/log.hpp>

#include <filesystem>

namespace reprise {

/// What all the seeds of a sweep share.
struct Sweep {
  LogHeader header;  ///< Of each seed's log, but for the seed.
  VerifyOptions options;
  std::filesystem::path folder;  ///< Where logs that fail are kept.
};

/// The outcome of one seed, as the progress file keeps it.
struct SweptSeed {
  std::uint64_t seed = 0;
  Hash play{};  ///< The seed's play_digest.
  Verdict verdict;
};
BOOST_DESCRIBE_STRUCT(SweptSeed, (), (seed, play, verdict))

/// Lets the bot play one seed, and verifies the log. A log that fails is shrunk and kept in the
/// folder, and the verdict is of that file. Safe from any thread.
SweptSeed sweep_seed(const Program& program, const Sweep& sweep, std::uint64_t seed);

/// A hash of how the seed plays, and of the libraries that the game loaded. A game may read files
/// and variables that we never hear of, so only playing it shows whether they have changed.
Hash play_digest(const Program& program, const Sweep& sweep, std::uint64_t seed);

}  // namespace reprise
