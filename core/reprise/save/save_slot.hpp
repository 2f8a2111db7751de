#pragma once

#include <reprise/base/function_ref.hpp>
#include <reprise/save/save_file.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace reprise {

/// A game's save file and its two backups: the save before (PATH.previous), and the last that is
/// known to load (PATH.last-loaded). It replaces only a file that it loaded or wrote itself.
class SaveSlot {
 public:
  /// `version` is the game's save_version.
  SaveSlot(const std::filesystem::path& path, std::uint32_t version);

  /// Gives the file to `load`, if there is one. While that throws LoadError, it keeps the file
  /// aside and tries the next backup.
  void open(FunctionRef<void(SaveFile)> load);

  /// Throws Error, and leaves the file as it was, unless the save was written.
  void write(const SaveFile& save);

  const std::filesystem::path& path() const { return path_; }
  const std::optional<LoadError>& reason() const { return reason_; }
  const std::filesystem::path& kept_as() const { return kept_as_; }
  const std::filesystem::path& fell_back_to() const { return fell_back_to_; }

 private:
  void make_way();
  void back_up(const StoredText& text) const;

  std::filesystem::path path_;
  std::filesystem::path previous_;
  std::filesystem::path last_loaded_;
  std::uint32_t version_;
  std::optional<Hash> own_;  // Of the text that this game came from, or last wrote.
  bool own_was_loaded_ = false;
  std::optional<LoadError> reason_;
  std::filesystem::path kept_as_;
  std::filesystem::path fell_back_to_;
};

}  // namespace reprise
