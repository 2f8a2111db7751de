// The envelope round any simulation's state. docs/formats.md specifies it.
#pragma once

#include <reprise/base/error.hpp>
#include <reprise/json/json.hpp>
#include <reprise/state/hash.hpp>

#include <cstdint>
#include <functional>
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
  Json state;
  std::string file;  ///< For messages; not stored.
};

/// Covers every stored value, and no spelling.
Hash checksum_of(const SaveFile& save);

/// The same save always gives the same bytes.
std::string encode_save(const SaveFile& save);

/// Throws LoadError.
SaveFile decode_save(std::string_view text, std::string_view file);

/// Rewrites a state from one version to the next. It may throw.
using Migration = std::function<void(Json& state)>;

/// Brings a save up to `version`. The last migration leads to that version, the one before it to
/// the version before, and so on; a save from further back is too old. Throws LoadError.
void migrate(SaveFile& save, std::uint32_t version, std::span<const Migration> migrations);

}  // namespace reprise
