// The user's choice of checks, and of how closely they look. `verify`, `bless`, `shrink` and
// `sweep` all take these.
#pragma once

#include <reprise/run/option.hpp>
#include <reprise/state/hash.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class Check;

using Checks = std::vector<const Check*>;

/// Unless it is thorough, a rate below 1 draws between this many frames
inline constexpr std::uint64_t least_burst_frames = 960;
/// and this many.
inline constexpr std::uint64_t most_burst_frames = 15'000;

/// Which list of known failures applies.
struct KnownFailuresChoice {
  std::string file;  ///< By default the one nearest to each log.
  bool is_ignored = false;

  std::optional<std::filesystem::path> file_for(const std::filesystem::path& folder) const;
  /// Keeps to the list that this folder has, for logs that will lie in temporary ones.
  void fix_to(const std::filesystem::path& folder);
};

Options options_of(KnownFailuresChoice& choice);

struct VerifyOptions {
  bool thorough = false;
  Checks only;  ///< The checks to run; all if empty.
  Checks skip;
  Checks required;                 ///< Checks that fail where they would be skipped.
  std::vector<std::string> rates;  ///< In place of the simulation's own.
  std::optional<std::uint64_t> timeout_seconds;
  KnownFailuresChoice known;
  bool locate = true;   ///< Without it, a failure gives only an interval of ticks. Much quicker.
  bool series = false;  ///< Whether to collect the simulation's series, for plots.
  bool lists_globals = false;  ///< Whether to note those that are neither hashed nor saved.

  /// Whether the check is to run.
  bool wants(const Check& check) const;
  // Whether --check, --skip or --require names it.
  bool is_asked_for(const Check& check) const;
  bool skips(const Check& check) const;
  bool requires_check(const Check& check) const;

  /// Throws Error for options that exclude each other.
  void expect_consistent() const;
  /// For a command that has no golden to compare with. Throws Error if that check was asked for.
  void leave_out_golden(std::string_view command);
  /// A hash of what is checked, however the options spelt it.
  Hash digest() const;
};

/// They refuse an unknown check or rate. They are here, and not with the commands, since a finding
/// writes them into the command that reproduces it.
Options options_of(VerifyOptions& options);

/// One sentence on which ticks a verify covers.
std::string describe_coverage(const VerifyOptions& options);

}  // namespace reprise
