// Saves on disk, for a simulation of any type. No function here loses a file.
#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/save/save_file.hpp>

#include <filesystem>

namespace reprise {

/// Throws LoadError.
SaveFile read_save_file(const std::filesystem::path& path);

/// What a build can load.
struct SaveRules {
  std::string_view sim;
  std::uint32_t version;
  std::span<const Migration> migrations;
};

/// Migrates the save and gives it to `load`, which reads, heals and checks the state. What that
/// throws or returns makes the save invalid. Throws LoadError.
void load_save(SaveFile save, const SaveRules& rules, FunctionRef<Violation(const SaveFile&)> load);

/// Renames a bad save to the first free one of PATH.bad-1, PATH.bad-2, ... and gives that name.
/// Throws Error.
std::filesystem::path keep_aside(const std::filesystem::path& path);

/// Writes the file atomically. `try_load` throws LoadError for a save that this build cannot load.
/// Such a state is not written. Such a file is kept aside first or, if it is from a newer version,
/// left as it is. Throws Error unless the save was written.
void write_save_file(const std::filesystem::path& path, SaveFile save,
                     FunctionRef<void(SaveFile)> try_load);

}  // namespace reprise
