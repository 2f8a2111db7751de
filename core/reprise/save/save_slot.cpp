#include <reprise/save/save_slot.hpp>

#include <reprise/base/file_kind.hpp>
#include <reprise/base/files.hpp>
#include <reprise/save/storage.hpp>

#include <tuple>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// Empty if the file stays where it is. SaveSlot::write then tries again.
fs::path try_to_keep_aside(const fs::path& path) {
  try {
    std::error_code error;
    return fs::is_regular_file(path, error) ? keep_aside(path) : fs::path();
  } catch (const Error&) {
    return {};
  }
}

Hash hash_of_save(const StoredText& text) {
  try {
    return hash_content(text);
  } catch (const DiskError& error) {
    throw LoadError(LoadFault::unreadable, error.what());
  }
}

// A file of the player's own may have a backup's name.
void clear_backups_name(const fs::path& backup) {
  if (!holds_anything(backup)) return;
  const std::optional<FileIdentity> there = identify_file(backup);
  if (!there || there->kind != FileKind::save) keep_aside(backup, "other");
}

}  // namespace

SaveSlot::SaveSlot(const fs::path& path, std::uint32_t version) : version_(version) {
  // Absolute, since a game may change its folder before it saves.
  std::error_code error;
  path_ = fs::absolute(path, error);
  if (error) path_ = path;
  previous_ = fs::path(path_) += ".previous";
  last_loaded_ = fs::path(path_) += ".last-loaded";
}

void SaveSlot::open(FunctionRef<void(SaveFile)> load) {
  // With no file the backups are not tried, since deleting it is how a player starts again.
  if (std::error_code error; !fs::exists(path_, error) && !error) return;
  for (const fs::path& file : {path_, previous_, last_loaded_}) {
    try {
      const StoredText text = open_save_text(file);
      const Hash hash = hash_of_save(text);
      load(decode_save(text, file.string(), Checksum::while_loading));
      own_ = hash;
      own_was_loaded_ = true;
      if (file == path_) return;
      fell_back_to_ = file;
      // Otherwise a game that ends before it saves would start afresh next time.
      if (!kept_as_.empty()) std::ignore = try_write_file(path_, text);
      return;
    } catch (const LoadError& error) {
      if (file == path_) reason_ = error;
      if (file == path_ && error.fault() == LoadFault::newer_version) return;
      fs::path aside = try_to_keep_aside(file);
      if (file == path_) kept_as_ = std::move(aside);
    }
  }
}

void SaveSlot::write(const SaveFile& save) {
  if (holds_anything(path_)) make_way();
  const Hash hash = hash_content(save);
  write_file(path_, save);
  own_ = hash;
  own_was_loaded_ = false;
}

void SaveSlot::make_way() {
  try {
    const StoredText there = open_save_text(path_);
    if (hash_of_save(there) == own_) return back_up(there);
  } catch (const LoadError&) {  // NOLINT(bugprone-empty-catch): then it is not our own.
  }
  // It came after the game started, or could not be read then.
  kept_as_ = keep_aside(path_, read_replaced_save(path_, version_) ? "other" : "bad");
}

void SaveSlot::back_up(const StoredText& text) const {
  const fs::path& backup = own_was_loaded_ ? last_loaded_ : previous_;
  clear_backups_name(backup);
  write_file(backup, text);
  std::error_code ignored;
  fs::permissions(backup, fs::status(path_, ignored).permissions(), ignored);
  if (!own_was_loaded_) return;
  // It is older, and would be tried first.
  clear_backups_name(previous_);
  if (holds_anything(previous_)) fs::remove(previous_, ignored);
}

}  // namespace reprise
