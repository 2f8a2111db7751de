#pragma once

#include <reprise/checks/verify.hpp>
#include <reprise/trace/log.hpp>

#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>

namespace reprise {

struct Sweep {
  LogHeader header;  ///< Of each seed's log, but for the seed.
  VerifyOptions options;
  std::filesystem::path folder;
};

/// Lets the bot play one seed, in a process of its own, and verifies the log. A log that fails is
/// shrunk and kept in the folder, and the verdict is of that file. Safe from any thread.
Verdict sweep_seed(const Program& program, const Sweep& sweep, std::uint64_t seed);

/// The verdicts of the seeds that are done, a line each, so that a sweep can be stopped at any
/// time.
class SweepJournal {
 public:
  /// Carries on with the file if it is of the same `work`, and otherwise starts it afresh.
  SweepJournal(const std::filesystem::path& file, Hash work);

  const std::map<std::uint64_t, Verdict>& verdicts() const { return verdicts_; }
  /// Safe from any thread.
  void add(std::uint64_t seed, const Verdict& verdict);

 private:
  std::filesystem::path file_;
  std::ofstream stream_;
  std::mutex mutex_;
  std::map<std::uint64_t, Verdict> verdicts_;
};

}  // namespace reprise
