#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/diffing.hpp>
#include <reprise/cli/logs.hpp>
#include <reprise/diagnose/history.hpp>
#include <reprise/platform/console.hpp>

#include <cstdlib>
#include <sstream>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// The exit codes that `git bisect run` reads.
enum class Judgement { good = 0, bad = 1, skip = 125 };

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

// What `bisect` hands to each `bisect-step` that git starts.
struct BisectJob {
  std::string log;
  std::string cache;
  std::string origin;  // The user's folder, where every build runs.
  BuildRecipe recipe;
  LocateOptions locate;

  Options user_options() {
    Options all{
        text_option("--build", "COMMAND",
                    "Builds a checkout (default: a CMake release build of the program)",
                    recipe.command),
        text_option("--program", "PATH",
                    "What that builds (default: the file with this program's name)",
                    recipe.program),
        text_option("--cache", "FOLDER",
                    "Keeps the work tree and the builds (default: .git/reprise-bisect)", cache),
    };
    append(all, comparing_options(locate));
    return all;
  }

  Options step_options() {
    Options all = user_options();
    append(all,
           {text_option("--log", "LOG", "", log), text_option("--origin", "FOLDER", "", origin),
            text_option("--subfolder", "FOLDER", "", recipe.subfolder)});
    return all;
  }

  History history() const { return {cache, recipe}; }
  fs::path good_trace_path() const { return fs::path(cache) / "good.trace"; }

  // Throws Error if the commit does not build.
  Side side_of(const std::string& commit) const {
    std::optional<Process> program = history().build(commit);
    if (!program) throw Error("it does not build: " + history().build_log(commit).string());
    program->folder = origin;
    Side side = program_side(history().describe(commit), std::move(*program), log);
    side.trace = [trace = side.trace, tree = history().tree().generic_string() + '/'](
                     const Scope& scope) { return with_sites_relative_to(tree, trace(scope)); };
    return side;
  }

  bool parts_from_good(const std::string& commit) const {
    const fs::path path = good_trace_path();
    const Trace good = parse_trace(read_file(path, limits::stored_file_bytes), path.string());
    return Comparison(locate.compare)
        .first_parting(good, side_of(commit).trace(locate.scope))
        .has_value();
  }
};

class BisectStep final : public Command {
 public:
  CommandHelp help() const override { return {"bisect-step", {}, {}}; }
  Options options() override { return job_.step_options(); }

  ExitCode run(const Program&) override {
    const std::string commit = git(job_.history().tree(), {"rev-parse", "BISECT_HEAD"});
    Judgement judgement = Judgement::skip;
    std::string word;
    try {
      judgement = job_.parts_from_good(commit) ? Judgement::bad : Judgement::good;
      word = judgement == Judgement::bad ? "differs" : "the same";
    } catch (const std::exception& error) {
      word = formatted("skipped: {}", error.what());
    }
    tell(formatted("  {}: {}", job_.history().describe(commit), word));
    return static_cast<ExitCode>(judgement);
  }

 private:
  BisectJob job_;
};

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
        log_argument(job_.log),
        text_option("--good", "REV", "A commit with the old outcome", good_).required(),
        text_option("--bad", "REV", "A later one with the new", bad_).required(),
    };
    append(all, job_.user_options());
    return all;
  }

  ExitCode run(const Program& program) override {
    prepare(program);
    const History history = job_.history();
    bool ends_part = false;
    with_blame("--good", good_, [&] { keep_good_trace(); });
    with_blame("--bad", bad_, [&] { ends_part = job_.parts_from_good(bad_); });
    if (!ends_part) {
      print("The two commits agree on this log, so there is nothing to bisect.\n");
      return ExitCode::same;
    }

    const std::vector<std::string> suspects = search(program);
    const std::string& first_bad = suspects.front();
    if (suspects.size() == 1) {
      print(formatted("The first commit that differs is {}\n", history.describe(first_bad)));
    } else {
      print(formatted("The change is in one of these {} commits; all but the first were skipped:\n",
                      suspects.size()));
      for (const std::string& commit : suspects)
        print(formatted("  {}\n", history.describe(commit)));
    }
    print_diff(final_diff(suspects));
    return ExitCode::diverged;
  }

 private:
  void prepare(const Program& program) {
    if (!fs::is_regular_file(job_.log)) throw Error(formatted("{}: no such log", job_.log));
    const fs::path here = fs::current_path();
    const fs::path git_folder = fs::absolute(git(here, {"rev-parse", "--git-common-dir"}));
    for (std::string* revision : {&good_, &bad_}) {
      *revision = git(here, {"rev-parse", "--verify", "--end-of-options", *revision + "^{commit}"});
    }
    if (git(here, {"merge-base", good_, bad_}) != good_) {
      throw Error("--good must be an ancestor of --bad");
    }
    job_.origin = here.string();
    job_.cache =
        fs::absolute(job_.cache.empty() ? git_folder / "reprise-bisect" : fs::path(job_.cache))
            .string();
    BuildRecipe& recipe = job_.recipe;
    if (recipe.program.empty()) recipe.program = fs::path(program.path).filename().string();
    if (recipe.command.empty()) {
      recipe.command =
          "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build --target " +
          shell_text({fs::path(recipe.program).stem().string()});
    }
    // In a repository that holds several projects, build the one that the user is in.
    const std::string prefix = git(here, {"rev-parse", "--show-prefix"});
    if (!fs::exists(fs::path(git(here, {"rev-parse", "--show-toplevel"})) / "CMakeLists.txt")) {
      recipe.subfolder = fs::exists("CMakeLists.txt") ? prefix : "";
    }
    leave_the_users_repository();
    job_.history().prepare(git_folder);
  }

  // A hook sets these, and they would point our git commands at the user's own checkout.
  static void leave_the_users_repository() {
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
#ifdef _WIN32
      _putenv_s(name, "");
#else
      unsetenv(name);
#endif
    }
  }

  void with_blame(std::string_view option, const std::string& commit,
                  FunctionRef<void()> action) const {
    const std::string name = job_.history().describe(commit);
    tell(formatted("building {}", name));
    try {
      action();
    } catch (const Error& error) {
      throw Error(formatted("{} {}: {}", option, name, error.what()));
    }
  }

  void keep_good_trace() const {
    Trace trace = job_.side_of(good_).trace(job_.locate.scope);
    if (trace.end.failure) throw Error(to_string(*trace.end.failure));
    std::string text = to_line(trace.header);
    for (Sample& sample : trace.samples) text += to_line(std::move(sample));
    write_file(job_.good_trace_path(), text + to_line(trace.end));
    if (job_.parts_from_good(good_)) throw Error("it does not agree with itself; run verify on it");
  }

  // The commits that may be the first bad one, latest first.
  std::vector<std::string> search(const Program& program) {
    const fs::path tree = job_.history().tree();
    git(tree, {"bisect", "start", "--no-checkout", bad_, good_});
    CommandLine command{"git", "bisect", "run", program.path, "bisect-step"};
    for (std::string& word : to_arguments(job_.step_options())) command.push_back(std::move(word));
    // It also fails when only skipped commits are left, so the refs give the answer.
    run_process({command, {}, tree, true});
    std::istringstream lines(git(tree, {"rev-list", "--topo-order", "refs/bisect/bad", "--not",
                                        "--glob=refs/bisect/good-*"}));
    std::vector<std::string> commits;
    for (std::string commit; lines >> commit;) commits.push_back(commit);
    return commits;
  }

  // Against the last good commit, so that the report shows this change alone.
  Verdict final_diff(const std::vector<std::string>& suspects) const {
    const Side bad = job_.side_of(suspects.front());
    const std::string before = git(job_.history().tree(), {"rev-parse", suspects.back() + "^"});
    try {
      Verdict verdict = diff_sides(job_.log, job_.side_of(before), bad, job_.locate);
      if (verdict.first_failure() != nullptr) return verdict;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the good commit will do.
    }
    return diff_sides(job_.log, job_.side_of(good_), bad, job_.locate);
  }

  BisectJob job_;
  std::string good_;
  std::string bad_;
};

}  // namespace

std::unique_ptr<Command> bisect_command() { return std::make_unique<BisectCommand>(); }
std::unique_ptr<Command> bisect_step_command() { return std::make_unique<BisectStep>(); }

}  // namespace reprise
