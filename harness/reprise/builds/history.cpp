#include <reprise/builds/history.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/builds/clone.hpp>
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

bool is_inside(const fs::path& folder, const fs::path& path) {
  const fs::path way = fs::weakly_canonical(path).lexically_relative(fs::weakly_canonical(folder));
  return !way.empty() && *way.begin() != "..";
}

// The user knows a file by its place in the repository, and not in our clone.
Trace with_sites_relative_to(const std::string& tree, Trace trace) {
  for (Sample& sample : trace.samples) {
    for (Step& step : sample.steps) {
      for (DrawSite& site : step.draws.sites) {
        if (site.file.starts_with(tree)) site.file.erase(0, tree.size());
      }
    }
  }
  return trace;
}

}  // namespace

History::History(Repository users, const fs::path& cache, BuildRecipe recipe)
    : users_(std::move(users)), cache_(fs::absolute(cache)), recipe_(std::move(recipe)) {
  // We delete the program before each build, so it must be our tree's and never the user's own.
  if (fs::path(recipe_.program).is_absolute() && is_inside(users_.checkout, recipe_.program)) {
    recipe_.program = fs::relative(recipe_.program, users_.checkout / recipe_.subfolder).string();
  }
  if (!is_inside(tree(), tree() / recipe_.subfolder / recipe_.program)) {
    throw Error(
        formatted("--program {}: give a path inside the repository, such as build/game. Each "
                  "commit is built in a clone",
                  recipe_.program));
  }
  claim_cache();
}

void History::claim_cache() {
  const fs::path mark = tree() / ".git" / "reprise-bisect";
  const bool is_taken = fs::exists(fs::symlink_status(tree())) && !fs::is_empty(tree());
  // Release 0.1.0 left no mark, so its caches go by their name or by the trace that it kept.
  const bool is_ours = fs::exists(mark) || cache_ == users_.git_folder / "reprise-bisect" ||
                       (fs::exists(cache_ / "good.trace") && fs::exists(cache_ / "builds"));
  if (is_taken && !is_ours) {
    throw Error(
        formatted("{}: bisect did not make this folder, and leaves it alone; give another --cache",
                  tree().string()));
  }
  fs::create_directories(cache_);
  if (!is_taken) clone_shared(users_.git_folder, tree());
  lock_.emplace(mark);
}

std::string History::describe(const std::string& commit) const {
  return git(tree(), {"log", "-1", "--no-show-signature", "--format=%h %s", commit});
}

void History::switch_to(const std::string& commit) {
  checked_out_.clear();  // If git fails, the tree is of no commit.
  check_out(tree(), commit, users_.checkout);
  checked_out_ = commit;
}

std::optional<fs::path> History::built_program() const {
  const fs::path folder = tree() / recipe_.subfolder;
  std::optional<fs::path> found;
  if (fs::is_regular_file(folder / recipe_.program)) {
    found = folder / recipe_.program;
  } else if (fs::is_directory(folder) && !fs::path(recipe_.program).has_parent_path()) {
    each_file_under(folder, [&](const fs::path& file) {
      if (file.filename() != recipe_.program) return;
      if (!found || fs::last_write_time(file) > fs::last_write_time(*found)) found = file;
    });
  }
  if (found && !is_inside(tree(), found->parent_path())) {
    throw Error(formatted("{} leads out of the clone, through a link", found->string()));
  }
  return found;
}

void History::build(const std::string& commit, const fs::path& kept) {
  const fs::path folder = kept.parent_path();
  fs::create_directories(folder);
  // So that another commit's program is never taken for this one's.
  while (const std::optional<fs::path> stale = built_program()) fs::remove(*stale);
  switch_to(commit);
  if (!fs::is_directory(tree() / recipe_.subfolder)) {
    throw Error(formatted("it has no folder {}", recipe_.subfolder));
  }
  const Finished built = run_process({in_a_shell(recipe_.command), {}, tree() / recipe_.subfolder});
  const std::optional<fs::path> program = built.status == 0 ? built_program() : std::nullopt;
  const bool is_misnamed = built.status == 0 && !program;
  const fs::path build_log = folder / "build.log";
  write_file(build_log,
             built.output.whole() + built.errors +
                 (is_misnamed ? formatted("The build made no {}; see --program.\n", recipe_.program)
                              : ""));
  if (!program) throw Error("it does not build: " + build_log.string());
  // The tree's libraries will be rebuilt for other commits, so the program keeps its own.
  each_file_under(tree(), [&](const fs::path& file) {
    if (!is_shared_library(file)) return;
    fs::copy_file(file, folder / file.filename(), fs::copy_options::overwrite_existing);
  });
  const fs::path draft = folder / "program.draft";
  fs::copy_file(*program, draft, fs::copy_options::overwrite_existing);
  fs::rename(draft, kept);
}

Side History::side_of(const std::string& commit, const fs::path& log) {
  const Hash recipe = hash_bytes(shell_text({recipe_.command, recipe_.program, recipe_.subfolder}));
  const fs::path folder = cache_ / "builds" / to_string(recipe) / commit;
  const fs::path kept = folder / fs::path(recipe_.program).filename();
  if (!fs::exists(kept)) build(commit, kept);

  const char* usual = std::getenv("LD_LIBRARY_PATH");
  const std::string libraries = folder.string() + (usual != nullptr ? formatted(":{}", usual) : "");
  Side side =
      program_side(describe(commit), {{kept.string()}, {{"LD_LIBRARY_PATH", libraries}}}, log);
  side.trace = [this, commit, trace = side.trace](const TraceRequest& request) {
    // A program may read scripts or data from the tree that it was built in.
    const std::lock_guard lock(tree_in_use_);
    if (checked_out_ != commit) switch_to(commit);
    return with_sites_relative_to(tree().generic_string() + '/', trace(request));
  };
  side.sources = {tree().generic_string() + '/', [this, commit](const std::string& file) {
                    const Finished shown =
                        run_process({{"git", "cat-file", "blob", commit + ':' + file}, {}, tree()});
                    return shown.status == 0 ? shown.output.whole() : "";
                  }};
  return side;
}

}  // namespace reprise
