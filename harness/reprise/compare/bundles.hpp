// Compares a player's bundle with another, or with a replay of its log. A recorder keeps more
// detail of recent ticks than of old ones, so only what both sides recorded is compared.
#pragma once

#include <reprise/compare/locate.hpp>
#include <reprise/formats/bundle.hpp>

#include <filesystem>
#include <string>

namespace reprise {

/// A bundle, and the file that it came from.
struct NamedBundle {
  std::string path;
  Bundle bundle;
};

/// Throws Error.
NamedBundle read_bundle(const std::string& path);

/// Compares two players. It needs no build of the game.
Located locate_in_bundles(const NamedBundle& a, const NamedBundle& b, const LocateOptions& options);

/// Writes the bundle's log, and any save that it starts from, into a folder. Gives the log's path.
std::filesystem::path unpack_log(const NamedBundle& player, const std::filesystem::path& folder);

/// Compares what the player saw, as side a, with a replay of the unpacked log.
Located locate_in_replay(const NamedBundle& player, const Side& replay,
                         const LocateOptions& options);

}  // namespace reprise
