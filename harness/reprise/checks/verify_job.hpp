// The files that one `verify` command covers, and this shard's share of them.
#pragma once

#include <reprise/checks/verify.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace reprise {

class VerifyJob {
 public:
  /// `paths` are logs, or folders to search. Throws Error if one has no log.
  VerifyJob(const Program& program, const std::vector<std::string>& paths,
            const VerifyOptions& options, Shard shard);

  /// Results that say which job this is, and have no verdicts yet.
  const Results& blank_results() const { return blank_; }

  /// How many files this shard has.
  std::size_t size() const { return files_.size(); }
  /// Verifies one of them. Safe from any thread.
  Verdict verify(std::size_t index) const;

 private:
  struct File {
    std::filesystem::path path;
    bool is_log;  // Or else a golden whose log has gone, which is an error.
  };

  const Program& program_;
  const VerifyOptions& options_;
  Results blank_;
  std::vector<File> files_;
};

}  // namespace reprise
