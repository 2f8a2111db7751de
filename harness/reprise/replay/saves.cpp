#include <reprise/replay/saves.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>

namespace reprise {
namespace {

void refuse_to_replace_newer(const std::filesystem::path& path, const Simulation& simulation) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return;
  bool is_newer = false;
  try {
    const SaveFile existing = read_save_file(path);
    is_newer = existing.sim == simulation.name && existing.version > simulation.save_version;
  } catch (const LoadError& error) {
    is_newer = error.fault() == LoadFault::newer_version;
  }
  if (is_newer) {
    throw Error(formatted("{}: not overwritten: it is a save from a newer version", path.string()));
  }
}

}  // namespace

SaveFile read_save_file(const std::filesystem::path& path) {
  std::string text;
  try {
    text = read_file(path, limits::stored_file_bytes);
  } catch (const Error& error) {
    throw LoadError(LoadFault::unreadable, error.what());
  }
  return decode_save(text, path.string());
}

std::unique_ptr<Instance> restore(const Simulation& simulation, SaveFile save) {
  const auto invalid = [&](std::string_view cause) {
    return LoadError(LoadFault::invalid, cause.starts_with(save.file + ":")
                                             ? std::string(cause)
                                             : formatted("{}: {}", save.file, cause));
  };
  if (save.sim != simulation.name) {
    throw invalid(formatted("a save of {}, not of {}", in_quotes(save.sim), simulation.name));
  }
  if (!simulation.has_save) throw invalid("this simulation has no save and load");
  migrate(save, simulation.save_version, simulation.migrations);

  const WatchDraws unwatched(nullptr);
  std::unique_ptr<Instance> instance;
  Violation violation;
  try {
    instance = simulation.instantiate(save.config);
    instance->load(save);
    instance->heal();
    violation = instance->check();
  } catch (const std::exception& error) {
    violation = error.what();
  }
  if (violation) throw invalid(*violation);
  return instance;
}

void write_save_file(const std::filesystem::path& path, const Simulation& simulation,
                     SaveFile save) {
  refuse_to_replace_newer(path, simulation);
  const std::string text = encode_save(save);
  save.file = path.string();
  try {
    if (text.size() > limits::stored_file_bytes) throw Error("it is larger than the limit");
    restore(simulation, std::move(save));
  } catch (const Error& error) {
    throw Error(formatted("not saved, since it could not be loaded again: {}", error.what()));
  }
  write_file(path, text);
}

}  // namespace reprise
