#include <reprise/base/format.hpp>
#include <reprise/cli/command.hpp>
#include <reprise/cli/reports.hpp>
#include <reprise/compare/diff_sides.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/report/matrix_table.hpp>
#include <reprise/report/text.hpp>
#include <reprise/run/corpus.hpp>

#include <set>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// What is wrong with a build as a whole, and not on one log.
std::vector<Verdict> judge_builds(std::span<const PreparedBuild> builds,
                                  std::span<const MatrixColumn> columns) {
  std::vector<Verdict> verdicts;
  for (const PreparedBuild& each : builds) {
    Verdict verdict{"the build " + each.build.name, each.error};
    if (each.error.empty() && each.build.is_control && count_proofs(each.build, columns) == 0) {
      verdict.checks.push_back({each.build.name, Outcome::failed, 0,
                                "a control must diverge; these logs would not show such a fault"});
    }
    if (!verdict.error.empty() || !verdict.checks.empty()) verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

// A group's finding names all its builds, so they need no lines of their own.
void print_failures(Verdict verdict) {
  if (verdict.exit_code() == ExitCode::same) return;
  verdict.error = verdict.problem();
  const bool has_groups = verdict.hash.has_value();
  std::erase_if(verdict.checks, [&](const CheckResult& result) {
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
        paths_argument(paths_),
        list_option("--only", "BUILD", "Compare just this build with the reference", only_),
        flag("--list", "Print the builds and their Debian packages, and stop", lists_),
        text_option("--file", "FILE", "The list of builds", file_),
        text_option("--target", "NAME", "The CMake target (default: this program's name)", target_),
        text_option("--build-folder", "FOLDER",
                    "This program's CMake build folder, if it does not lie in it", build_folder_),
    };
    append(all, comparing_options(options_));
    append(all, reports_.options());
    all.push_back(shard_option(shard_));
    return all;
  }

  ExitCode run(const Program& program) override {
    if (!lists_) reports_.open();
    Results results;
    results.command = "matrix";
    results.shard = shard_.value_or(Shard{});
    BuildList list = read_list(program);
    results.job = digest_of_job(list);
    keep_shard(list.builds, results.shard);
    if (lists_) return print_list(list);

    const std::vector<fs::path> logs = find_logs(paths_.empty() ? list.logs : paths_);
    if (logs.empty()) throw Error("name some logs, or a folder of them (see --help)");
    // A bad log is refused before anything is built.
    for (const fs::path& log : logs) {
      results.job = chain(results.job, read_replay(program.simulations, log).digest());
    }
    if (list.builds.size() < 2) {
      print(formatted("Shard {} holds no build.\n", to_string(results.shard)));
      return reports_.publish(results);
    }
    const std::vector<PreparedBuild> builds = prepare_builds(list, options_.request);
    const std::vector<MatrixColumn> columns = compare_on_each_log(program, logs, builds);
    results.verdicts = judge_builds(builds, columns);
    for (const MatrixColumn& column : columns) {
      if (builds.front().error.empty()) results.verdicts.push_back(column.verdict);
    }
    for (const Verdict& verdict : results.verdicts) print_failures(verdict);
    print(without_controls(matrix_table(builds, columns)));
    return reports_.publish(results);
  }

 private:
  BuildList read_list(const Program& program) const {
    const Project project =
        build_folder_.empty() ? Project::of_program(program.path) : Project::in(build_folder_);
    fs::path file = file_;
    for (const fs::path& usual : {fs::path(build_list_name), project.source / build_list_name}) {
      if (file.empty() && fs::exists(usual)) file = usual;
    }
    BuildList list = read_build_list(file, project);
    list.builds = choose_builds(list.builds, only_);
    if (!target_.empty()) list.target = target_;
    if (list.target.empty()) list.target = fs::path(program.path).stem().string();
    return list;
  }

  // With no path in it, since each shard may have a checkout of its own.
  Hash digest_of_job(const BuildList& list) const {
    std::set<std::string> compared(options_.compare.on.begin(), options_.compare.on.end());
    if (options_.request.hash_ticks) compared.emplace("--every-tick");
    Hash job = hash_bytes(shell_text({compared.begin(), compared.end()}));
    for (const Build& build : list.builds) {
      job = chain(job, hash_bytes(shell_text({build.name, build.preset, build.compiler, build.flags,
                                              build.is_control ? "control" : ""})));
    }
    return job;
  }

  // Every shard keeps the reference, so each gives a whole answer about its own builds.
  static void keep_shard(std::vector<Build>& builds, Shard shard) {
    std::vector<Build> kept{builds.front()};
    for (std::size_t i = 1; i < builds.size(); ++i) {
      if (shard.holds(i - 1)) kept.push_back(builds[i]);
    }
    builds = std::move(kept);
  }

  static ExitCode print_list(const BuildList& list) {
    for (const Build& build : list.builds) {
      print(formatted("{:<19} {}\n", build.name, joined(build.packages, " ")));
    }
    return ExitCode::same;
  }

  std::vector<MatrixColumn> compare_on_each_log(const Program& program,
                                                const std::vector<fs::path>& logs,
                                                std::span<const PreparedBuild> builds) const {
    std::vector<MatrixColumn> columns(logs.size());
    ProgressBar progress("logs", logs.size());
    for_each_job(logs.size(), [&](std::size_t i) {
      columns[i] =
          compare_builds(read_replay(program.simulations, logs[i]), builds, options_, program.name);
      progress.advance();
    });
    return columns;
  }

  std::vector<std::string> paths_;
  std::vector<std::string> only_;
  bool lists_ = false;
  std::string file_;
  std::string target_;
  std::string build_folder_;
  LocateOptions options_;
  Reports reports_;
  std::optional<Shard> shard_;
};

}  // namespace

std::unique_ptr<Command> matrix_command() { return std::make_unique<MatrixCommand>(); }

}  // namespace reprise
