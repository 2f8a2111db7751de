#include <reprise/run/save_output.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/platform/cleanup.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/save/storage.hpp>

namespace reprise {
namespace {

// Empty if it loads, or if this build has no way to try.
std::string why_unloadable(const Program& program, const std::filesystem::path& save,
                           std::optional<std::uint64_t> timeout_seconds) {
  if (!can_start_processes()) return {};
  const std::string timeout = std::to_string(timeout_seconds.value_or(0));
  const Finished checked =
      run_process({.command = {program.path, "check", "--timeout", timeout, save.string()},
                   .deadline = Deadline{}});
  if (checked.status == 0) return {};
  const std::string output = checked.output.whole();
  const std::size_t cause = output.rfind(save.string());
  std::string said = cause != std::string::npos ? output.substr(cause) : checked.errors;
  said.resize(said.find_last_not_of("\r\n") + 1);
  return said.empty() ? formatted("the load ended with status {}", checked.status) : said;
}

// False if it is damaged. Throws Error if it is of another simulation, or of a later version.
bool is_save_of(const OutputFile& file, const SaveFile& save) {
  const std::optional<SaveFile> there = read_replaced_save(file.path(), save.version);
  if (!there || there->sim == save.sim) return there.has_value();
  throw Error(
      formatted("{}: not overwritten: it is a save of {}", file.name(), in_quotes(there->sim)));
}

}  // namespace

void write_proven_save(const Program& program, const OutputFile& file, const SaveFile& save,
                       std::optional<std::uint64_t> timeout_seconds) {
  const TemporaryFolder scratch;
  const std::filesystem::path draft = scratch.write("new.save.json", save);
  if (std::string why = why_unloadable(program, draft, timeout_seconds); !why.empty()) {
    throw Error("not saved, since it could not be loaded again: " +
                replaced(std::move(why), draft.string(), file.name()));
  }

  if (file.is_taken()) {
    const bool loads = why_unloadable(program, file.path(), timeout_seconds).empty();
    // Where it can only have been loaded as this simulation, a large save need not be read again.
    const bool is_known = loads && can_start_processes() && program.simulations.size() == 1;
    const bool is_sound = is_known || is_save_of(file, save);
    if (!loads || !is_sound) keep_aside(file.path());
  }
  write_uninterrupted(file, save);
}

}  // namespace reprise
