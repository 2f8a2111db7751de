// A bundle is the file that a player's recorder writes after a desync: one line with the game's
// log, and then a trace. docs/recorder.md specifies it.
#pragma once

#include <reprise/formats/log.hpp>
#include <reprise/formats/trace.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

struct BundleHeader {
  std::uint32_t reprise_bundle = format_version(FileKind::bundle);
  std::string game;  ///< The game's own name for its build.
  std::string cpu;
  bool hashes_systems = false;  ///< Whether steps list the fields that they changed.
  std::string error;            ///< Why there is no log.
  std::string log;              ///< The text of the live log.
  std::string save;             ///< The text of the save that the log starts from, if any.
};
BOOST_DESCRIBE_STRUCT(BundleHeader, (),
                      (reprise_bundle, game, cpu, hashes_systems, error, log, save))

struct LoggedInput {
  std::uint64_t tick;
  Json input;
};

struct Bundle {
  BundleHeader header;
  /// It has at least one sample. A tick that was not hashed has a hash of zero.
  Trace trace;
  LogHeader log;
  std::uint64_t first_tick = 0;  ///< 0, or the save's.
  std::vector<LoggedInput> inputs;
};

std::string to_line(const BundleHeader& header);

/// Throws Error.
Bundle parse_bundle(const JsonText& text);

/// The build and the CPU.
std::string describe_machine(const Bundle& bundle);

}  // namespace reprise
