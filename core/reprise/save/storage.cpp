#include <reprise/save/storage.hpp>

#include <reprise/base/draw.hpp>
#include <reprise/base/file_kind.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>

namespace reprise {

namespace fs = std::filesystem;

StoredText open_save_text(const fs::path& path) {
  try {
    return open_text(path, FileKind::save);
  } catch (const FileError& error) {
    throw LoadError(LoadFault::malformed, error.what());
  } catch (const Error& error) {
    throw LoadError(LoadFault::unreadable, error.what());
  }
}

SaveFile read_save_file(const fs::path& path, Checksum checksum) {
  return decode_save(open_save_text(path), path.string(), checksum);
}

void load_save(SaveFile save, const SaveRules& rules,
               FunctionRef<Violation(const SaveFile&)> load) {
  // A damaged save must be refused as that: not as another game's, and before the game is given
  // its config.
  if (save.sim != rules.sim || save.version != rules.version || !save.config.is_null()) {
    complete_check(save);
  }
  Violation violation;
  if (save.sim != rules.sim) {
    violation = formatted("a save of {}, not of {}", in_quotes(save.sim), rules.sim);
  } else {
    migrate(save, rules.version, rules.migrations);
    const WatchDraws unwatched(nullptr);
    try {
      violation = load(save);
    } catch (const DiskError& error) {
      throw LoadError(LoadFault::unreadable, error.what());
    } catch (const std::exception& error) {
      violation = error.what();
    }
  }
  complete_check(save);
  if (!violation) return;
  const bool names_its_file = violation->starts_with(save.file + ":");
  throw LoadError(LoadFault::invalid,
                  names_its_file ? *violation : formatted("{}: {}", save.file, *violation));
}

fs::path keep_aside(const fs::path& path, std::string_view word) {
  std::error_code error;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside, error)); ++number) {
    aside = path;
    aside += formatted(".{}-{}", word, number);
  }
  fs::rename(path, aside, error);
  if (error) {
    throw Error(formatted("{}: cannot be kept aside: {}", path.string(), error.message()));
  }
  return aside;
}

void expect_to_read_back(const SaveFile& save, const fs::path& path,
                         FunctionRef<void()> expect_loadable) {
  try {
    SaveFile envelope = save;
    envelope.state = {};
    const std::string head = encode_save(envelope);
    decode_save(head, path.string());
    if (head.size() + save.state.text_size() > limits::stored_file_bytes) {
      throw Error(formatted("{}: larger than the limit for a save", path.string()));
    }
    expect_loadable();
  } catch (const Error& error) {
    throw Error(formatted("not saved, since it could not be loaded again: {}", error.what()));
  }
}

std::optional<SaveFile> read_replaced_save(const fs::path& path, std::uint32_t version) {
  try {
    SaveFile save = read_save_file(path);
    if (save.version > version) migrate(save, version, {});
    return save;
  } catch (const LoadError& error) {
    if (error.fault() != LoadFault::newer_version) return std::nullopt;
    throw Error(formatted("not overwritten: {}", error.what()));
  }
}

}  // namespace reprise
