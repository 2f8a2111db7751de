// The failures that a project accepts for now, so that it can gate on all the others. It keeps them
// in a small file beside its logs, or in a folder above. docs/commands.md specifies the file.
#pragma once

#include <reprise/formats/result.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

inline constexpr std::string_view known_failures_name = "reprise-known-failures.json";

/// Each member that is given narrows what the entry accepts.
struct KnownFailure {
  std::string check;
  std::string why;
  std::string log;  ///< The end of its path.
  std::string system;
  std::string cause;  ///< Words that the failure's cause must hold.
  std::vector<std::string> fields;
  std::vector<std::string> builds;  ///< Those of a matrix that this fault makes diverge.
};
BOOST_DESCRIBE_STRUCT(KnownFailure, (), (check, why, log, system, cause, fields, builds))

class KnownFailures {
 public:
  KnownFailures() = default;
  /// Throws Error, also for an entry whose check is not among `checks`.
  KnownFailures(const std::filesystem::path& file, std::span<const std::string_view> checks);

  /// The entries that apply to this log.
  KnownFailures for_log(const std::filesystem::path& log) const;
  /// The entries that name this build, as if they were about a check of that name.
  KnownFailures for_build(const std::string& build) const;

  std::size_t size() const { return entries_.size(); }
  Hash digest() const;
  bool names(std::string_view check) const;
  bool accepts(std::string_view check, const Finding& finding) const;

  /// Makes a failure that is accepted a known one, and tells the verdict which entries showed.
  void apply(CheckResult& result, Verdict& verdict) const;

 private:
  std::vector<const KnownFailure*> entries_for(std::string_view check,
                                               const Finding& finding) const;

  std::string file_;
  std::vector<KnownFailure> entries_;
};

/// The list in this folder or the nearest above it, as far as the root of its repository.
std::optional<std::filesystem::path> find_known_failures(const std::filesystem::path& folder);

/// An entry that accepts this failure and as little else as it can, as one line of JSON.
std::string entry_that_accepts(std::string_view check, const Finding& finding);

}  // namespace reprise
