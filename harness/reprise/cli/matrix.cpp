#include <reprise/base/format.hpp>
#include <reprise/builds/matrix.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/report/matrix_table.hpp>
#include <reprise/report/text.hpp>

#include <memory>
#include <optional>

namespace reprise {
namespace {

// A group's finding names all its builds, so they need no lines of their own.
void print_failures(Verdict verdict) {
  if (verdict.exit_code() == ExitCode::same)
    return print(known_failure_lines(verdict, wants_colour()));
  verdict.error = verdict.problem();
  const bool has_groups = verdict.hash.has_value();
  std::erase_if(verdict.checks, [&](const CheckResult& result) {
    if (result.outcome == Outcome::known) return false;
    return result.outcome != Outcome::failed || (has_groups && !result.finding);
  });
  print(to_text(verdict, wants_colour()) + '\n');
}

class MatrixCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"matrix", "Build this program with each toolchain, replay the logs, and compare",
            "The builds are those of reprise-matrix.json, here or at the project's root; with no "
            "such\nfile, the sixteen standard ones. The first is the reference, and always runs.\n"
            "Example: matrix replays --only clang-19-libc++ --only aarch64"};
  }

  Options options() override {
    Options all{
        paths_argument(matrix_.paths),
        list_option("--only", "BUILD", "Compare just this build with the reference", matrix_.only),
        flag("--list", "Print the builds and their Debian packages, and stop", lists_),
        text_option("--file", "FILE", "The list of builds", matrix_.file),
        text_option("--target", "NAME", "The CMake target (default: this program's name)",
                    matrix_.target),
        text_option("--build-folder", "FOLDER",
                    "This program's CMake build folder, if it does not lie in it",
                    matrix_.build_folder),
    };
    append(all, comparing_options(matrix_.locate));
    append(all, options_of(matrix_.known));
    append(all, reports_.options());
    all.push_back(shard_option(shard_));
    return all;
  }

  bool locates() const override { return true; }

  ExitCode run(const Program& program) override {
    if (!lists_) reports_.open();
    matrix_.shard = shard_.value_or(Shard{});
    matrix_.diff_options = to_arguments(comparing_options(matrix_.locate));
    const MatrixPlan plan = plan_matrix(program, matrix_);
    if (lists_) return print_list(plan.list);
    const Matrix matrix = run_matrix(program, plan, matrix_);
    for (const Verdict& verdict : matrix.results.verdicts) print_failures(verdict);
    print(matrix.builds.empty() ? formatted("Shard {} holds no build.\n", to_string(matrix_.shard))
                                : without_controls(matrix_table(matrix.builds, matrix.columns)));
    print(mended_failure_lines(matrix.results));
    return reports_.publish(matrix.results);
  }

 private:
  static ExitCode print_list(const BuildList& list) {
    for (const Build& build : list.builds) {
      print(formatted("{:<19} {}\n", build.name, joined(build.packages, " ")));
    }
    return ExitCode::same;
  }

  MatrixOptions matrix_;
  bool lists_ = false;
  Reports reports_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Command> matrix_command() { return std::make_unique<MatrixCommand>(); }

}  // namespace reprise
