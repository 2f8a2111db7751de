// A golden holds the hashes that a log is expected to give, at up to 128 checkpoints and over the
// ticks between them. It is kept
// beside the log, `verify` compares with it, and `bless` rewrites it. docs/formats.md specifies the
// file.
#pragma once

#include <reprise/formats/trace.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

struct Golden {
  struct Header {
    std::uint32_t reprise_golden = format_version(FileKind::golden);
    std::string sim;
    Hash log{};
    std::vector<std::string> fields;   ///< The top-level ones; none if there are very many.
    std::vector<std::string> systems;  ///< Those that draw.
    std::optional<std::map<std::string, Hash>> assets{};  ///< Digests, by name.
  };

  struct Checkpoint {
    std::uint64_t tick = 0;
    Hash hash{};
    std::vector<std::uint32_t> fields;  ///< A short hash for each in the header.
    std::vector<std::uint64_t> draws;   ///< For each system, since the checkpoint before.
    Hash draw_hash{};
    std::optional<Hash> between{};  ///< Over the ticks since the one before. From version 3 on.
  };

  struct End {
    std::uint64_t checkpoints = 0;
    FieldHashes paths;    ///< Running over all checkpoints.
    std::string refused;  ///< Ranges of inputs, counted from 0.
    /// Running over the ticks between checkpoints; none if there are very many paths.
    std::optional<FieldHashes> between{};
    std::optional<Hash> thinned{};  ///< If only some of those were hashed, a hash of which.
  };

  Header header;
  std::vector<Checkpoint> checkpoints;
  End end;
};
BOOST_DESCRIBE_STRUCT(Golden::Header, (), (reprise_golden, sim, log, fields, systems, assets))
BOOST_DESCRIBE_STRUCT(Golden::Checkpoint, (), (tick, hash, fields, draws, draw_hash, between))
BOOST_DESCRIBE_STRUCT(Golden::End, (), (checkpoints, paths, refused, between, thinned))

/// From a whole trace at the usual checkpoints. Version 2 leaves out the ticks between them,
/// and version 1 the presence paths too.
Golden golden_of(const Trace& trace, std::uint32_t version = format_version(FileKind::golden));

/// Throws Error if it is too large to be read again.
std::string to_text(const Golden& golden);

/// Both throw Error, also for a golden that was cut short.
Golden parse_golden(std::string_view text, std::string_view file);
Golden read_golden(const std::filesystem::path& file);

}  // namespace reprise
