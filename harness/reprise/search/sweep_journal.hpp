// A sweep's progress file, which lets it carry on after it was stopped.
#pragma once

#include <reprise/base/files.hpp>
#include <reprise/base/output_file.hpp>
#include <reprise/search/sweep_seed.hpp>

#include <map>
#include <mutex>
#include <optional>
#include <span>

namespace reprise {

/// The verdicts of the seeds that are done, a line each, so that a sweep can be stopped at any
/// time. Sweeps that run at once may share the file, since lines are only ever added.
class SweepJournal {
 public:
  /// Carries on with the file if it is of the same `program`, and otherwise starts it afresh.
  SweepJournal(const std::filesystem::path& file, Hash program);

  const std::map<std::uint64_t, SweptSeed>& done() const { return done_; }

  /// Plays those of the seeds that are done once more, and forgets each verdict that may no longer
  /// hold. False if the game has changed, and so it forgot them all.
  bool drop_stale(const Program& program, const Sweep& sweep, std::span<const std::uint64_t> seeds);

  /// Safe from any thread.
  void add(const SweptSeed& swept);

 private:
  void start_afresh();

  OutputFile file_;
  std::string header_;
  std::optional<GrowingFile> stream_;
  std::mutex mutex_;
  std::map<std::uint64_t, SweptSeed> done_;
};

}  // namespace reprise
