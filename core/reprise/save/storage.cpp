#include <reprise/save/storage.hpp>

#include <reprise/base/draw.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>

namespace reprise {
namespace {

namespace fs = std::filesystem;

void make_way(const fs::path& path, FunctionRef<void(SaveFile)> try_load) {
  if (std::error_code error; !fs::is_regular_file(path, error) || fs::is_empty(path, error)) return;
  try {
    try_load(read_save_file(path));
  } catch (const LoadError& error) {
    if (error.fault() == LoadFault::newer_version) {
      throw Error(formatted("not overwritten: {}", error.what()));
    }
    keep_aside(path);
  }
}

}  // namespace

SaveFile read_save_file(const fs::path& path) {
  std::string text;
  try {
    text = read_file(path, limits::stored_file_bytes);
  } catch (const Error& error) {
    throw LoadError(LoadFault::unreadable, error.what());
  }
  return decode_save(text, path.string());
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

fs::path keep_aside(const fs::path& path) {
  std::error_code error;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside, error)); ++number) {
    aside = path;
    aside += formatted(".bad-{}", number);
  }
  fs::rename(path, aside, error);
  if (error) {
    throw Error(
        formatted("{}: cannot be loaded, nor kept aside: {}", path.string(), error.message()));
  }
  return aside;
}

void write_save_file(const fs::path& path, SaveFile save, FunctionRef<void(SaveFile)> try_load) {
  const std::string text = encode_save(save);
  save.state = {};  // The trial load makes a tree of its own, and two would double the memory.
  try {
    if (text.size() > limits::stored_file_bytes) {
      throw Error(formatted("{}: larger than the limit for a save", path.string()));
    }
    try_load(decode_save(text, path.string()));
  } catch (const Error& error) {
    throw Error(formatted("not saved, since it could not be loaded again: {}", error.what()));
  }
  make_way(path, try_load);
  write_file(path, text);
}

}  // namespace reprise
