// A simulation's config. Simulation code reads no file, so the harness reads its data files for it.
#pragma once

#include <reprise/formats/log.hpp>
#include <reprise/json/json.hpp>

#include <filesystem>
#include <span>
#include <string>

namespace reprise {

/// Whether the config has a {"$file": ...} anywhere in it.
bool names_a_file(const Json& config);

/// Replaces each {"$file": "path"} with that file's contents. Paths are relative to `folder`.
void inline_data_files(Json& config, const std::filesystem::path& folder);

/// The first line of a log that moves from one folder to another, with the paths of its save, its
/// assets and its data files rewritten. With no `to` they are absolute, as for a copy in a
/// temporary folder.
LogHeader moved_header(LogHeader header, const std::filesystem::path& from,
                       const std::optional<std::filesystem::path>& to);

/// Applies `--set` options: KEY=JSON, KEY=TEXT or KEY=@FILE, where KEY may be a.dotted.path.
/// A file becomes a {"$file": ...} relative to `folder`.
void apply_settings(Json& config, std::span<const std::string> settings,
                    const std::filesystem::path& folder);

/// Applies `--asset NAME=FILE` options, for a log in `folder`. An absolute path stays so.
void add_assets(LogHeader& header, std::span<const std::string> assets,
                const std::filesystem::path& folder);

/// `target` as a file in `folder` should name it.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& target);

}  // namespace reprise
