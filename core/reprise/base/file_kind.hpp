// Tells Reprise's files from each other, and from anyone else's, by their first bytes. Readers use
// it to refuse a wrong file early, and writers to leave it alone.
#pragma once

#include <reprise/base/stored_text.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {

enum class FileKind {
  log,
  golden,
  save,
  trace,
  bundle,
  results,
  progress,
  known_failures,
  junit,
  html,
  csv
};

/// "a golden", for a message.
std::string_view to_string(FileKind kind);

/// The version of the format that this Reprise writes. It reads every earlier one.
std::uint32_t format_version(FileKind kind);

/// The size past which such a file is refused.
std::uint64_t size_limit(FileKind kind);

struct FileIdentity {
  FileKind kind;
  std::uint64_t version;
};

/// What a file that starts with these bytes is; nothing if it is none of ours.
std::optional<FileIdentity> identify(std::string_view start);

/// The same for a regular file, and nothing for any other path. Throws Error if it is unreadable.
std::optional<FileIdentity> identify_file(const std::filesystem::path& path);

/// Goes by the contents and then, so that a damaged file gets its own reader's error, by the name.
/// Throws Error for UTF-16.
std::optional<FileKind> kind_of_file(const std::filesystem::path& path);

/// Opens a file of this kind. Throws Error, before it reads on, if the start is of anything else.
StoredText open_text(const std::filesystem::path& path, FileKind kind);
/// The same, and reads all of it into memory.
std::string read_file(const std::filesystem::path& path, FileKind kind);

/// Whether hand-written JSON, which may have comments, could start with these bytes.
bool may_be_json(std::string_view start);

/// What to tell the user if the text is UTF-16; otherwise empty.
std::string_view utf16_complaint(std::string_view start);

}  // namespace reprise
