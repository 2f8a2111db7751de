#include <reprise/builds/matrix.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/run/corpus.hpp>

#include <filesystem>
#include <set>

namespace reprise {
namespace {

namespace fs = std::filesystem;

BuildList read_chosen_builds(const Program& program, const MatrixOptions& options) {
  const Project project = options.build_folder.empty() ? Project::of_program(program.path)
                                                       : Project::in(options.build_folder);
  fs::path file = options.file;
  for (const fs::path& usual : {fs::path(build_list_name), project.source / build_list_name}) {
    if (file.empty() && fs::exists(usual)) file = usual;
  }
  BuildList list = read_build_list(file, project);
  list.builds = choose_builds(list.builds, options.only);
  if (!options.target.empty()) list.target = options.target;
  if (list.target.empty()) list.target = fs::path(program.path).stem().string();
  return list;
}

// It hashes no path, since each shard may have a checkout of its own.
Hash digest_of_builds(const BuildList& list, const LocateOptions& options) {
  std::set<std::string> compared(options.compare.on.begin(), options.compare.on.end());
  if (options.request.hash_ticks) compared.emplace("--every-tick");
  Hash job = hash_bytes(shell_text({compared.begin(), compared.end()}));
  for (const Build& build : list.builds) {
    job = chain(job, hash_bytes(shell_text({build.name, build.preset, build.compiler, build.flags,
                                            build.is_control ? "control" : ""})));
  }
  return job;
}

// Every shard keeps the reference, so each gives a whole answer about its own builds.
void keep_shard(std::vector<Build>& builds, Shard shard) {
  std::vector<Build> kept{builds.front()};
  for (std::size_t i = 1; i < builds.size(); ++i) {
    if (shard.holds(i - 1)) kept.push_back(builds[i]);
  }
  builds = std::move(kept);
}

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

}  // namespace

MatrixPlan plan_matrix(const Program& program, const MatrixOptions& options) {
  MatrixPlan plan{read_chosen_builds(program, options)};
  plan.digest = digest_of_builds(plan.list, options.locate);
  keep_shard(plan.list.builds, options.shard);
  return plan;
}

Matrix run_matrix(const Program& program, const MatrixPlan& plan, const MatrixOptions& options) {
  Matrix matrix;
  Results& results = matrix.results;
  results.command = "matrix";
  results.shard = options.shard;
  results.job = plan.digest;
  const std::vector<fs::path> logs =
      find_logs(options.paths.empty() ? plan.list.logs : options.paths);
  if (logs.empty()) throw Error("name some logs, or a folder of them (see --help)");
  std::vector<KnownFailures> known;
  for (const fs::path& log : logs) {
    known.push_back(known_failures_in(log.parent_path(), options.known).for_log(log));
    results.job = chain(results.job, known.back().digest());
    results.job = chain(results.job, read_replay(program.simulations, log).digest());
  }
  if (plan.list.builds.size() < 2) return matrix;

  matrix.builds = prepare_builds(plan.list, options.locate.request);
  matrix.columns.resize(logs.size());
  ProgressBar progress("logs", logs.size());
  for_each_job(logs.size(), [&](std::size_t i) {
    matrix.columns[i] =
        compare_builds(read_replay(program.simulations, logs[i]), matrix.builds, options.locate,
                       known[i], {program.name, options.diff_options});
    progress.advance();
  });
  results.verdicts = judge_builds(matrix.builds, matrix.columns);
  if (!matrix.builds.front().error.empty()) return matrix;  // There was no reference.
  for (const MatrixColumn& column : matrix.columns) results.verdicts.push_back(column.verdict);
  return matrix;
}

std::size_t count_proofs(const Build& control, std::span<const MatrixColumn> columns) {
  std::size_t proofs = 0;
  for (const MatrixColumn& column : columns) {
    for (const CheckResult& result : column.verdict.checks) {
      if (result.check == control.name && result.outcome == Outcome::passed) ++proofs;
    }
  }
  return proofs;
}

}  // namespace reprise
