// The log that a Recorder writes, which lets the harness replay a game that a player played.
#pragma once

#include <reprise/base/files.hpp>
#include <reprise/formats/bundle.hpp>
#include <reprise/recorder.hpp>

#include <optional>

namespace reprise {

/// A log that grows as the game is played, a whole line at a time. Every member throws Error.
class LiveLog {
 public:
  /// Also writes the save that the game starts from, beside the log.
  explicit LiveLog(const RecorderOptions& options);

  const std::filesystem::path& path() const { return path_; }

  void add_input(std::uint64_t tick, const Json& input);
  /// Notes that the game has got this far, so that a cut log replays up to there.
  void add_progress(std::uint64_t tick);
  void end(std::uint64_t last_tick);

  /// Reads the log and its save back.
  void copy_to(BundleHeader& bundle) const;

 private:
  std::filesystem::path path_;
  std::filesystem::path save_path_;
  std::optional<GrowingFile> file_;
  std::uint64_t last_input_tick_ = 0;
};

}  // namespace reprise
