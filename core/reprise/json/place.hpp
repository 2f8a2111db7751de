// How a message names a place inside a JSON value: `nations[3].treasury`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reprise {

/// Extends a path by a key, quoting one that is no plain name. Field paths are spelt this way, and
/// the state hash covers their spelling, so it can never change.
void append_path_key(std::string& path, std::string_view key);
void append_path_index(std::string& path, std::uint64_t index);

struct JsonPlace {
  std::string file;        ///< Empty for a value that came from no file.
  std::uint32_t line = 0;  ///< Zero if it is not known.
  std::string path;

  /// Throws an Error of the form "file:line: path: cause".
  [[noreturn]] void fail(std::string_view cause) const;
};

}  // namespace reprise
