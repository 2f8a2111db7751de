#include <reprise/save/storage.hpp>

#include <reprise/base/draw.hpp>
#include <reprise/base/file_kind.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>

namespace reprise {

namespace fs = std::filesystem;

std::string read_save_text(const fs::path& path) {
  try {
    return read_file(path, FileKind::save);
  } catch (const FileError& error) {
    throw LoadError(LoadFault::malformed, error.what());
  } catch (const Error& error) {
    throw LoadError(LoadFault::unreadable, error.what());
  }
}

SaveFile read_save_file(const fs::path& path) {
  return decode_save(read_save_text(path), path.string());
}

void load_save(SaveFile save, const SaveRules& rules,
               FunctionRef<Violation(const SaveFile&)> load) {
  Violation violation;
  if (save.sim != rules.sim) {
    violation = formatted("a save of {}, not of {}", in_quotes(save.sim), rules.sim);
  } else {
    migrate(save, rules.version, rules.migrations);
    const WatchDraws unwatched(nullptr);
    try {
      violation = load(save);
    } catch (const std::exception& error) {
      violation = error.what();
    }
  }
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

std::string encode_checked(SaveFile save, const fs::path& path,
                           FunctionRef<void(const SaveFile&)> inspect) {
  std::string text = encode_save(save);
  save.state = {};  // Decoding makes a tree of its own, and two would double the memory.
  try {
    if (text.size() > limits::stored_file_bytes) {
      throw Error(formatted("{}: larger than the limit for a save", path.string()));
    }
    inspect(decode_save(text, path.string()));
  } catch (const Error& error) {
    throw Error(formatted("not saved, since it could not be loaded again: {}", error.what()));
  }
  return text;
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
