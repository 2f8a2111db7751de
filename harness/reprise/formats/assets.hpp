// An asset is a binary file that a game reads for itself, such as a map pack. A log names it, and
// its golden holds its digest.
#pragma once

#include <reprise/base/hash.hpp>

#include <map>
#include <string>
#include <string_view>

namespace reprise {

/// The absolute path of the file that the running log names so. Null if it names none.
const char* asset_path(std::string_view name) noexcept;

/// Paths by name.
using Assets = std::map<std::string, std::string, std::less<>>;

/// For the runner, before it creates a game.
void use_assets(const Assets& assets);

/// Throws Error if one cannot be read.
std::map<std::string, Hash> digests_of(const Assets& assets);

}  // namespace reprise
