// Saves on disk, for a simulation of any type. No function here loses a file.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/save/save_file.hpp>

#include <filesystem>

namespace reprise {

/// Both throw LoadError.
StoredText open_save_text(const std::filesystem::path& path);
SaveFile read_save_file(const std::filesystem::path& path, Checksum checksum = Checksum::at_once);

/// What a build can load.
struct SaveRules {
  std::string_view sim;
  std::uint32_t version;
  std::span<const Migration> migrations;
};

/// Migrates the save and gives it to `load`, which reads, heals and checks the state. What that
/// throws or returns makes the save invalid. Throws LoadError.
void load_save(SaveFile save, const SaveRules& rules, FunctionRef<Violation(const SaveFile&)> load);

/// Throws Error, which says that nothing was saved, unless the save would read back from `path`.
/// `expect_loadable` is to throw Error unless its state would.
void expect_to_read_back(const SaveFile& save, const std::filesystem::path& path,
                         FunctionRef<void()> expect_loadable);

/// Renames a file to the first free one of PATH.WORD-1, PATH.WORD-2, ... and gives that name.
/// Throws Error.
std::filesystem::path keep_aside(const std::filesystem::path& path, std::string_view word = "bad");

/// The save that a write to this path would replace, or nothing if the file is no sound save.
/// Throws Error if it is from a later version than this, of the game or of Reprise.
std::optional<SaveFile> read_replaced_save(const std::filesystem::path& path,
                                           std::uint32_t version);

}  // namespace reprise
