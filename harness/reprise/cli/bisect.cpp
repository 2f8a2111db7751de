#include <reprise/base/format.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/compare/diff_sides.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/corpus.hpp>
#include <reprise/search/bisection.hpp>

#include <cstdlib>

namespace reprise {
namespace {

namespace fs = std::filesystem;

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

class BisectCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {
        "bisect", "Find the commit that changed a log's outcome, then its diff",
        "Each commit is compared with the good one, on draws and on the fields that both have.\n"
        "Commits are built in a clone, so your checkout is not touched."};
  }

  Options options() override {
    Options all{
        log_argument(log_),
        text_option("--good", "REV", "A commit with the old outcome", good_).required(),
        text_option("--bad", "REV", "A later one with the new", bad_).required(),
        text_option("--build", "COMMAND",
                    "Builds a checkout (default: a CMake release build of the program)",
                    recipe_.command),
        text_option("--program", "PATH",
                    "What that builds (default: the file with this program's name)",
                    recipe_.program),
        text_option("--cache", "FOLDER",
                    "Keeps the work tree and the builds (default: .git/reprise-bisect)", cache_),
    };
    append(all, comparing_options(options_));
    return all;
  }

  ExitCode run(const Program& program) override {
    if (!fs::is_regular_file(log_)) throw Error(formatted("{}: no such log", log_));
    read_file(log_, FileKind::log);  // Any other file is refused before anything is built.
    const Repository users{git({}, {"rev-parse", "--show-toplevel"}),
                           fs::absolute(git({}, {"rev-parse", "--git-common-dir"}))};
    resolve_revisions();
    complete_recipe(program, users);
    const std::string edits = note_on_edits();
    if (good_ == bad_) throw nothing_compared("--good and --bad are the same commit\n" + edits);
    leave_the_users_repository();
    History history(users, cache_.empty() ? users.git_folder / "reprise-bisect" : fs::path(cache_),
                    recipe_);

    const std::optional<Culprit> culprit = find_culprit(history, log_, options_, good_, bad_);
    if (!culprit) {
      print("The two commits agree on this log, so there is nothing to bisect.\n" + edits);
      return ExitCode::same;
    }
    print(without_controls(describe(history, *culprit)));
    print_diff(final_diff(history, *culprit));
    print(edits);
    return ExitCode::diverged;
  }

 private:
  void resolve_revisions() {
    for (std::string* revision : {&good_, &bad_}) {
      *revision = git({}, {"rev-parse", "--verify", "--end-of-options", *revision + "^{commit}"});
    }
    if (ask_git({}, {"merge-base", good_, bad_}) != good_) {
      throw Error("--good must be an ancestor of --bad");
    }
  }

  void complete_recipe(const Program& program, const Repository& users) {
    if (recipe_.program.empty()) recipe_.program = fs::path(program.path).filename().string();
    if (recipe_.command.empty()) {
      recipe_.command =
          "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build --target " +
          shell_text({fs::path(recipe_.program).stem().string()});
    }
    // In a repository that holds several projects, build the one that the user is in.
    if (!fs::exists(users.checkout / "CMakeLists.txt") && fs::exists("CMakeLists.txt")) {
      recipe_.subfolder = git({}, {"rev-parse", "--show-prefix"});
    }
  }

  static std::string describe(const History& history, const Culprit& culprit) {
    const std::vector<std::string>& suspects = culprit.suspects;
    std::string text;
    if (suspects.size() == 1) {
      text = formatted("The first commit that differs is {}\n", history.describe(suspects.front()));
    } else {
      text =
          formatted("The change is in one of these {} commits; all but the first were skipped:\n",
                    suspects.size());
      for (const std::string& commit : suspects)
        text += formatted("  {}\n", history.describe(commit));
    }
    if (culprit.merge.empty()) return text;
    return text + formatted("It came in by {}\n", history.describe(culprit.merge));
  }

  // Against the last commit that was the same, so that the report shows this change alone.
  Verdict final_diff(History& history, const Culprit& culprit) const {
    const Side bad = history.side_of(culprit.suspects.front(), log_);
    Verdict verdict = diff_sides(log_, history.side_of(culprit.last_same, log_), bad, options_);
    // The field that differs from the good commit's may be one that the last one lacks.
    if (verdict.first_failure() != nullptr) return verdict;
    return diff_sides(log_, history.side_of(good_, log_), bad, options_);
  }

  std::string log_;
  std::string good_;
  std::string bad_;
  std::string cache_;
  BuildRecipe recipe_;
  LocateOptions options_;
};

}  // namespace

std::unique_ptr<Command> bisect_command() { return std::make_unique<BisectCommand>(); }

}  // namespace reprise
