#include <reprise/diagnose/history.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/state/hash.hpp>

#include <cstdlib>

namespace reprise {
namespace {

namespace fs = std::filesystem;

void each_file_under(const fs::path& folder, FunctionRef<void(const fs::path&)> visit) {
  for (fs::recursive_directory_iterator at(folder), end; at != end; ++at) {
    if (at->path().filename() == ".git") {
      at.disable_recursion_pending();
    } else if (at->is_regular_file()) {
      visit(at->path());
    }
  }
}

bool is_shared_library(const fs::path& file) {
  const std::string name = file.filename().string();
  return name.ends_with(".so") || name.find(".so.") != std::string::npos || name.ends_with(".dll");
}

CommandLine in_a_shell(const std::string& command) {
#ifdef _WIN32
  return {"cmd", "/c", command};
#else
  return {"sh", "-c", command};
#endif
}

}  // namespace

std::string git(const fs::path& folder, CommandLine arguments) {
  arguments.insert(arguments.begin(), "git");
  Finished finished = run_process({arguments, {}, folder});
  if (finished.status != 0) {
    throw Error(formatted("{} failed: {}", shell_text(arguments),
                          finished.errors.substr(0, finished.errors.find_last_not_of('\n') + 1)));
  }
  return finished.output.substr(0, finished.output.find_last_not_of("\r\n") + 1);
}

History::History(const fs::path& cache, BuildRecipe recipe)
    : cache_(fs::absolute(cache)), recipe_(std::move(recipe)) {}

void History::prepare(const fs::path& git_folder) const {
  if (fs::exists(tree() / ".git")) return;
  fs::create_directories(cache_);
  git(cache_,
      {"clone", "--quiet", "--shared", "--no-checkout", git_folder.string(), tree().string()});
}

fs::path History::folder_for(const std::string& commit) const {
  const Hash recipe =
      hash_bytes(recipe_.command + '\n' + recipe_.program + '\n' + recipe_.subfolder);
  return cache_ / "builds" / to_string(recipe) / commit;
}

fs::path History::build_log(const std::string& commit) const {
  return folder_for(commit) / "build.log";
}

std::string History::describe(const std::string& commit) const {
  return git(tree(), {"log", "-1", "--format=%h %s", commit});
}

std::optional<fs::path> History::find_program() const {
  const fs::path folder = tree() / recipe_.subfolder;
  if (fs::is_regular_file(folder / recipe_.program)) return folder / recipe_.program;
  std::optional<fs::path> found;
  if (!fs::is_directory(folder) || fs::path(recipe_.program).has_parent_path()) return found;
  each_file_under(folder, [&](const fs::path& file) {
    if (file.filename() != recipe_.program) return;
    if (!found || fs::last_write_time(file) > fs::last_write_time(*found)) found = file;
  });
  return found;
}

std::optional<Process> History::build(const std::string& commit) const {
  const fs::path folder = folder_for(commit);
  const fs::path kept = folder / fs::path(recipe_.program).filename();
  if (!fs::exists(kept)) {
    fs::create_directories(folder);
    // So that another commit's program is never taken for this one's.
    while (const std::optional<fs::path> stale = find_program()) fs::remove(*stale);
    git(tree(), {"checkout", "--quiet", "--force", "--detach", commit});
    if (!fs::is_directory(tree() / recipe_.subfolder)) return std::nullopt;
    const Finished built =
        run_process({in_a_shell(recipe_.command), {}, tree() / recipe_.subfolder});
    const std::optional<fs::path> program = built.status == 0 ? find_program() : std::nullopt;
    const bool is_misnamed = built.status == 0 && !program;
    write_file(
        build_log(commit),
        built.output + built.errors +
            (is_misnamed ? formatted("The build made no {}; see --program.\n", recipe_.program)
                         : ""));
    if (!program) return std::nullopt;
    // The tree's libraries will be rebuilt for other commits, so the program keeps its own.
    each_file_under(tree(), [&](const fs::path& file) {
      if (!is_shared_library(file)) return;
      fs::copy_file(file, folder / file.filename(), fs::copy_options::overwrite_existing);
    });
    const fs::path draft = folder / "program.draft";
    fs::copy_file(*program, draft, fs::copy_options::overwrite_existing);
    fs::rename(draft, kept);
  }
  const char* usual = std::getenv("LD_LIBRARY_PATH");
  const std::string libraries = folder.string() + (usual != nullptr ? formatted(":{}", usual) : "");
  return Process{{kept.string()}, {{"LD_LIBRARY_PATH", libraries}}, {}};
}

}  // namespace reprise
