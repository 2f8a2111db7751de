#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/search/bisect.hpp>

#include <memory>
#include <string>

namespace reprise {
namespace {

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
        log_argument(bisect_.log),
        text_option("--good", "REV", "A commit with the old outcome", bisect_.good).required(),
        text_option("--bad", "REV", "A later one with the new", bisect_.bad).required(),
        text_option("--build", "COMMAND",
                    "Builds a checkout (default: a CMake release build of the program)",
                    bisect_.recipe.command),
        text_option("--program", "PATH",
                    "What that builds (default: the file with this program's name)",
                    bisect_.recipe.program),
        text_option("--cache", "FOLDER",
                    "Keeps the work tree and the builds (default: .git/reprise-bisect)",
                    bisect_.cache),
    };
    append(all, comparing_options(bisect_.locate));
    return all;
  }

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    const Bisected bisected =
        bisect(program, bisect_, [](const std::string& lines) { print(without_controls(lines)); });
    if (bisected.diff) {
      print_diff(*bisected.diff);
    } else {
      print("The two commits agree on this log, so there is nothing to bisect.\n");
    }
    print(bisected.note_on_edits);
    return bisected.diff ? ExitCode::diverged : ExitCode::same;
  }

 private:
  BisectOptions bisect_;
};

}  // namespace

std::unique_ptr<Command> bisect_command() { return std::make_unique<BisectCommand>(); }

}  // namespace reprise
