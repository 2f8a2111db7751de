// Ledgers as @latticekit/persist saves them in a browser. docs/economy.md has the format.
#pragma once

#include <reprise/economy/ledger.hpp>
#include <reprise/json/view.hpp>

namespace reprise::economy {

struct LatticeSave {
  std::uint64_t version = 1;  ///< The game's own.
  EpochMillis written_at{};   ///< Never the ledger's anchor.
  std::uint64_t write_count = 1;
  /// One for each of the ledger's stocks.
  std::vector<std::string> names{};
  Ledger ledger{};
};

/// Whether this looks like a Lattice save, sound or not.
bool is_lattice_save(const Json& json);

/// Both throw Error, naming the field, for a wrong checksum or a value of the wrong kind.
LatticeSave read_lattice_save(JsonView json);
LatticeSave parse_lattice_save(std::string_view text, std::string_view file);

/// The save's ledger, in the economy's order. Throws Error unless they have the same nodes.
Ledger ledger_of(const Economy& economy, const LatticeSave& save);

/// A save of this ledger, with `version` and `write_count` left at 1.
LatticeSave lattice_save_of(const Economy& economy, const Ledger& ledger, EpochMillis written_at);

/// The very bytes that a browser would write. Throws Error, naming it, if a stock is not finite.
std::string to_text(const LatticeSave& save);

/// Eight hex digits. Throws Error unless the text is UTF-8.
std::string lattice_checksum(std::string_view text);

}  // namespace reprise::economy
