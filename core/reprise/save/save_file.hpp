// The envelope round any simulation's state. docs/formats.md specifies it.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/base/stored_text.hpp>
#include <reprise/json/json.hpp>
#include <reprise/sim/members.hpp>
#include <reprise/sim/saved_state.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

enum class LoadFault {
  unreadable,
  malformed,
  corrupt,
  newer_version,
  too_old,
  migration_failed,
  invalid,
};

std::string_view to_string(LoadFault fault);

/// Why a save gave no state.
class LoadError : public Error {
 public:
  LoadError(LoadFault fault, std::string_view detail);
  LoadFault fault() const { return fault_; }

 private:
  LoadFault fault_;
};

struct SaveFile {
  std::string sim;
  std::uint32_t version = 1;  ///< Of the simulation's state, not of the envelope.
  std::uint64_t tick = 0;
  std::uint64_t seed = 0;
  Json config;
  SavedState state;
  std::string file;  ///< For messages; not stored.

  /// Gives the file's text, which lets it stand as a Content. The same state always gives the same
  /// bytes.
  void operator()(ByteSink sink) const;
};

/// Covers every stored value, and no spelling.
Hash checksum_of(const SaveFile& save);

/// The file's text, whole.
std::string encode_save(const SaveFile& save);

/// When a save's checksum is compared with its contents.
enum class Checksum {
  at_once,
  /// Spares a pass over the text. Use such a save only in load_save, which completes the check.
  while_loading,
};

/// The state stays as a part of `text`. Throws LoadError.
SaveFile decode_save(const StoredText& text, std::string_view file,
                     Checksum checksum = Checksum::at_once);

/// Compares the checksum now, if that is still to be done. Throws LoadError.
void complete_check(const SaveFile& save);

/// Brings a save up to `version`. The last migration leads to that version, the one before it to
/// the version before, and so on; a save from further back is too old. Throws LoadError.
void migrate(SaveFile& save, std::uint32_t version, std::span<const Migration> migrations);

}  // namespace reprise
