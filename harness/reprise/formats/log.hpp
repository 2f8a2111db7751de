// A log is a game's seed and config, and then its inputs by tick. This reads and writes the file,
// with no simulation at hand; run/replay.hpp makes it ready to run. docs/formats.md specifies it.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/json/view.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {

inline constexpr std::string_view log_suffix = ".replay.jsonl";

/// The first line.
struct LogHeader {
  std::string sim;
  std::uint64_t seed = 0;
  std::string save;  ///< A save to start from, relative to the log, in place of seed and config.
  /// The last tick. A live log, which a game appends to as it plays, has none in its header.
  std::optional<std::uint64_t> ticks;
  Json config;
  std::map<std::string, std::string> assets{};  ///< Paths by name, relative to the log.
};

/// What is known once the whole log has been read.
struct LogEnd {
  std::uint64_t last_tick = 0;
  bool was_cut = false;  ///< A live log that has no end line.
};

/// Calls `on_header` once, with the line for its errors, then `on_input` for each input in order.
/// Throws Error.
LogEnd parse_log(std::string_view text, std::string_view file,
                 FunctionRef<void(const LogHeader& header, JsonView line)> on_header,
                 FunctionRef<void(std::uint64_t tick, JsonView input)> on_input);

// Each is one line of the file, with its newline.
std::string to_line(const LogHeader& header);
std::string input_line(std::uint64_t tick, const Json& input);
/// In a live log: the game has got this far.
std::string progress_line(std::uint64_t tick);
/// In a live log: the game stopped in good order after this tick.
std::string end_line(std::uint64_t last_tick);

/// NAME.golden for NAME.replay.jsonl.
std::filesystem::path golden_path_of(const std::filesystem::path& log);

}  // namespace reprise
