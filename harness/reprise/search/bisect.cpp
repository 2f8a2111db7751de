#include <reprise/search/bisect.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/builds/cmake_build.hpp>
#include <reprise/compare/diff_sides.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/search/bisection.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// In the clone, where no commit can have a file.
constexpr std::string_view script_in_clone = ".git/reprise-bisect.cmake";

// Only commits are built, so a change that is in none of them cannot be found.
std::string note_on_edits() {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> edited =
      split_at('\0', git({}, {"--no-optional-locks", "status", "--porcelain", "-z", "--no-renames",
                              "--untracked-files=no"}));
  if (edited.empty()) return {};
  for (std::string& entry : edited) entry.erase(0, std::string_view("XY ").size());
  if (edited.size() > most_named) {
    edited.resize(most_named);
    edited.emplace_back("...");
  }
  return without_controls(
      formatted("Your work tree has uncommitted edits, which were not built or compared: {}\n",
                joined(edited)));
}

// A hook sets these, and they would point our git commands at the user's own checkout.
void leave_the_users_repository() {
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
#ifdef _WIN32
    _putenv_s(name, "");
#else
    unsetenv(name);
#endif
  }
}

void resolve_revisions(BisectOptions& options) {
  for (std::string* revision : {&options.good, &options.bad}) {
    *revision = git({}, {"rev-parse", "--verify", "--end-of-options", *revision + "^{commit}"});
  }
  if (ask_git({}, {"merge-base", options.good, options.bad}) != options.good) {
    throw Error("--good must be an ancestor of --bad");
  }
}

void complete_recipe(BisectOptions& options, const Program& program, const Repository& users) {
  if (options.recipe.program.empty())
    options.recipe.program = fs::path(program.path).filename().string();
  // In a repository that holds several projects, build the one that the user is in.
  if (!fs::exists(users.checkout / "CMakeLists.txt") && fs::exists("CMakeLists.txt")) {
    options.recipe.subfolder = git({}, {"rev-parse", "--show-prefix"});
  }
  if (options.recipe.command.empty()) {
    const fs::path script = fs::path(script_in_clone).lexically_relative(options.recipe.subfolder);
    options.recipe.command = formatted(
        "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES={} && "
        "cmake --build build --target {}",
        script.generic_string(), shell_text({fs::path(options.recipe.program).stem().string()}));
  }
}

std::string describe_culprit(const History& history, const Culprit& culprit) {
  const std::vector<std::string>& suspects = culprit.suspects;
  std::string text;
  if (suspects.size() == 1) {
    text = formatted("The first commit that differs is {}\n", history.describe(suspects.front()));
  } else {
    text = formatted("The change is in one of these {} commits; all but the first were skipped:\n",
                     suspects.size());
    for (const std::string& commit : suspects)
      text += formatted("  {}\n", history.describe(commit));
  }
  if (culprit.merge.empty()) return text;
  return text + formatted("It came in by {}\n", history.describe(culprit.merge));
}

// Compares with the last commit that was the same, so that the report shows this change alone.
Verdict diff_of_culprit(History& history, const Culprit& culprit, const BisectOptions& options) {
  const Side bad = history.side_of(culprit.suspects.front(), options.log);
  Verdict verdict =
      diff_sides(options.log, history.side_of(culprit.last_same, options.log), bad, options.locate);
  // The field that differs from the good commit's may be one that the last one lacks.
  if (verdict.first_failure() != nullptr) return verdict;
  return diff_sides(options.log, history.side_of(options.good, options.log), bad, options.locate);
}

}  // namespace

Bisected bisect(const Program& program, BisectOptions options,
                FunctionRef<void(const std::string&)> on_culprit) {
  if (!fs::is_regular_file(options.log)) throw Error(formatted("{}: no such log", options.log));
  read_file(options.log, FileKind::log);  // Any other file is refused before anything is built.
  const Repository users{git({}, {"rev-parse", "--show-toplevel"}),
                         fs::absolute(git({}, {"rev-parse", "--git-common-dir"}))};
  resolve_revisions(options);
  complete_recipe(options, program, users);
  const std::string edits = note_on_edits();
  if (options.good == options.bad)
    throw nothing_compared("--good and --bad are the same commit\n" + edits);
  leave_the_users_repository();
  History history(
      users, options.cache.empty() ? users.git_folder / "reprise-bisect" : fs::path(options.cache),
      options.recipe);
  write_file(history.tree() / script_in_clone, debug_information_script);

  const std::optional<Culprit> culprit =
      find_culprit(history, options.log, options.locate, options.good, options.bad);
  if (!culprit) return {std::nullopt, edits};
  on_culprit(describe_culprit(history, *culprit));
  return {diff_of_culprit(history, *culprit, options), edits};
}

}  // namespace reprise
