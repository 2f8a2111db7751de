#include <reprise/builds/matrix_column.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/builds/object_swap.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/save_keeper.hpp>

#include <algorithm>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// One build's replay of this log, and what was made of it.
struct BuildRun {
  const PreparedBuild* prepared = nullptr;
  Side side;
  Trace trace;
  std::optional<fs::path> save;
  std::string error;
  MatrixCell cell;
  CheckResult result;

  bool has_trace() const { return cell.kind != MatrixCell::Kind::no_trace; }
  bool is_control() const { return prepared->build.is_control; }
};

// The tick whose save the builds exchange. It is late, so that the state is a rich one and the
// rest of the log costs little to replay.
std::uint64_t shared_save_tick(const Replay& replay) {
  constexpr std::uint64_t parts = 16;
  return replay.last_tick - (replay.last_tick - replay.first_tick() + parts - 1) / parts;
}

// What a build that goes on from a save must match.
struct Continuation {
  Side side;
  Hash last_hash;
};

class BuildComparer {
 public:
  BuildComparer(const Replay& replay, std::span<const PreparedBuild> builds, LocateOptions options,
                const KnownFailures& known, const DiffInvocation& diff)
      : replay_(replay), options_(std::move(options)), known_(known), diff_(diff) {
    REPRISE_ASSERT(!builds.empty() && !builds.front().build.is_control);
    options_.compare.same_source = true;
    for (const PreparedBuild& prepared : builds) runs_.push_back({&prepared});
  }

  MatrixColumn run() {
    for_each_job(runs_.size(), [&](std::size_t i) { take_one_trace(runs_[i]); });
    MatrixColumn column;
    Verdict& verdict = column.verdict;
    verdict.log = replay_.path.string();
    verdict.ticks = replay_.last_tick - replay_.first_tick();
    std::vector<std::string> errors;
    try {
      if (reference().has_trace()) judge(verdict);
    } catch (const Error& error) {
      errors.push_back(formatted("{}: {}", verdict.log, error.what()));
    }
    for (const BuildRun& run : runs_) {
      if (!run.error.empty()) errors.push_back(run.error);
      if (run.has_trace()) verdict.builds[run.result.check] = run.trace.header.build;
      column.cells.push_back(reference().has_trace() ? run.cell : MatrixCell{});
    }
    verdict.error = joined(errors, "\n");
    return column;
  }

 private:
  BuildRun& reference() { return runs_.front(); }

  void take_one_trace(BuildRun& run) const {
    const std::string& name = run.result.check = run.prepared->build.name;
    if (!run.prepared->error.empty()) return;
    const fs::path folder = saves_ / name;
    fs::create_directory(folder);
    TraceRequest request = options_.request;
    request.kept_saves = KeptSaves{folder.string(), shared_save_tick(replay_)};
    try {
      run.side = run.prepared->side(replay_);
      run.trace = run.side.trace(request);
      run.result.add_time(run.trace.seconds);
      if (!run.side.can_replay) expect_ticks_asked_for(run.trace, request, "its trace");
      run.save = latest_kept_save(folder, never);
      run.cell.kind =
          run.trace.end.failure ? MatrixCell::Kind::stopped : MatrixCell::Kind::finished;
    } catch (const Error& error) {
      run.error = formatted("{}: {}: {}", replay_.path.string(), name, error.what());
    }
  }

  void judge(Verdict& verdict) {
    if (const std::optional<RunFailure>& failure = reference().trace.end.failure) {
      // There is nothing sound to compare the others with.
      verdict.checks.push_back({reference().side.name, Outcome::failed, 0, to_string(*failure)});
      verdict.checks.back().add_time(reference().trace.seconds);
      for (std::size_t i = 1; i < runs_.size(); ++i) runs_[i].cell = {};
      return;
    }
    verdict.hash = reference().trace.samples.back().hash;
    form_groups();
    for (std::size_t group = 1; group < leaders_.size(); ++group) explain_group(group);
    for (BuildRun& run : runs_) {
      if (!run.has_trace() || &run == &reference()) continue;
      run.is_control() ? judge_control(run) : apply_known_failures(run, verdict);
      name_objects_at_fault(run);
      verdict.checks.push_back(run.result);
    }
    const Stopwatch stopwatch;
    verdict.checks.push_back(exchange_saves());
    verdict.checks.back().add_time(stopwatch.seconds());
    if (lossy_save_) verdict.checks.push_back(judge_lossy_save());
  }

  // A group's first build has the finding, which holds for the others too.
  void apply_known_failures(BuildRun& run, Verdict& verdict) {
    CheckResult result = run.result;
    result.finding = members_of(run.cell.group).front()->result.finding;
    // A crash is never what an entry about differing results meant.
    if (run.cell.kind != MatrixCell::Kind::stopped)
      known_.for_build(result.check).apply(result, verdict);
    run.cell.is_known = result.outcome == Outcome::known;
    if (run.cell.is_known) run.result = std::move(result);
  }

  // This takes many links, so a known failure goes without.
  void name_objects_at_fault(BuildRun& run) {
    if (run.result.outcome != Outcome::failed || !run.result.finding) return;
    std::vector<const PreparedBuild*> agreeing;
    for (const BuildRun* member : members_of(0)) agreeing.push_back(member->prepared);
    swap_objects(*run.result.finding, agreeing, *run.prepared, replay_.path, options_);
  }

  // Which fields are lost is for verify to gate on, so any entry about loads accepts this.
  CheckResult judge_lossy_save() {
    CheckResult result = resume_check().failed(std::move(*lossy_save_));
    result.finding->notes.emplace_back(
        "one build does this with its own save, so it is no difference between builds; verify says "
        "more");
    if (known_.names(reload_check().name()) || known_.names(resume_check().name())) {
      result.outcome = Outcome::known;
      result.note = "a lossy save, which the known failures accept";
    }
    return result;
  }

  bool agree(const BuildRun& leader, BuildRun& other) {
    Comparison comparison(options_.compare);
    const bool diverges = comparison.first_divergence(leader.trace, other.trace).has_value();
    if (&leader == &reference()) other.result.comparisons = comparison.count();
    return !diverges;
  }

  void form_groups() {
    REPRISE_ASSERT(reference().has_trace());
    leaders_ = {&reference()};
    for (BuildRun& run : std::span(runs_).subspan(1)) {
      if (!run.has_trace()) continue;
      std::size_t& group = run.cell.group;
      while (group < leaders_.size() && !agree(*leaders_[group], run)) ++group;
      if (group == leaders_.size()) leaders_.push_back(&run);
    }
  }

  // The builds of a group, without the controls. Those that can replay come first, since a
  // divergence can be located only with them.
  std::vector<BuildRun*> members_of(std::size_t group) {
    std::vector<BuildRun*> members;
    for (BuildRun& run : runs_) {
      if (run.has_trace() && run.cell.group == group && !run.is_control()) {
        members.push_back(&run);
      }
    }
    std::stable_partition(members.begin(), members.end(),
                          [](const BuildRun* each) { return each->side.can_replay; });
    return members;
  }

  static std::string names_of(const std::vector<BuildRun*>& members) {
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const BuildRun* member : members) names.push_back(member->side.name);
    return joined(names);
  }

  void explain_group(std::size_t group) {
    const std::vector<BuildRun*> members = members_of(group);
    if (members.empty()) return;
    const std::vector<BuildRun*> agreeing = members_of(0);
    const BuildRun& a = *agreeing.front();
    BuildRun& b = *members.front();
    for (BuildRun* member : members) {
      member->result.outcome = Outcome::failed;
      if (member != &b) member->result.note = "diverges just as " + b.side.name + " does";
    }
    LocateOptions options = options_;
    options.may_resume = a.side.can_replay && b.side.can_replay;
    options.build_differences.flags = a.prepared->build.flags != b.prepared->build.flags;
    options.build_differences.math_libraries = a.prepared->build.runner != b.prepared->build.runner;
    std::optional<Finding>& finding = b.result.finding;
    finding = locate(a.side, b.side, options, TracePair{a.trace, b.trace}).finding;
    if (!finding) return;
    finding->a = names_of(agreeing);
    finding->b = names_of(members);
    if (!options.may_resume) return;
    CommandLine command{diff_.program, "diff", as_argument(replay_.path),
                        shell_text(with_environment(a.prepared->program)),
                        shell_text(with_environment(b.prepared->program))};
    command.insert(command.end(), diff_.options.begin(), diff_.options.end());
    finding->reproduce = shell_text(command);
  }

  void judge_control(BuildRun& control) {
    Comparison comparison(options_.compare);
    const auto divergence = comparison.first_divergence(reference().trace, control.trace);
    if (divergence && control.trace.find(divergence->tick) != nullptr) {
      control.result.note =
          "diverged, as a control must, in " +
          place_of(explain(comparison, {reference().trace, control.trace}, *divergence));
      return;
    }
    // A crash is no proof that other arithmetic would be seen.
    control.result.outcome = Outcome::skipped;
    control.result.note = "the control did not diverge on this log";
  }

  // Each build that agrees with the reference goes on from every other's save. Saves with the same
  // bytes are tried once.
  CheckResult exchange_saves() {
    CheckResult result{std::string(saves_check)};
    std::vector<BuildRun*> loaders = members_of(0);
    std::erase_if(loaders, [](const BuildRun* each) { return !each->save; });
    if (loaders.size() < 2) {
      result.outcome = Outcome::skipped;
      result.note =
          replay_.simulation->has_save ? "no two programs agreed" : "the simulation has no save";
      return result;
    }
    std::map<Hash, const BuildRun*> writers;
    for (const BuildRun* each : loaders) {
      writers.try_emplace(hash_content(open_text(*each->save, FileKind::save)), each);
    }
    for (const auto& entry : writers) {
      const BuildRun& writer = *entry.second;
      std::vector<std::optional<Finding>> findings(loaders.size());
      Continuation expected{writer.side, writer.trace.samples.back().hash};
      const Side own = from_save(writer, writer);
      std::optional<Finding> lossy = compare_continuation(expected, own);
      if (lossy && !lossy_save_) lossy_save_ = lossy;
      // Even a lossy save must give the same in every build, if it loads at all.
      if (lossy && !take_as_expected(own, expected)) continue;
      for_each_job(loaders.size(), [&](std::size_t i) {
        if (loaders[i] != &writer)
          findings[i] = compare_continuation(expected, from_save(writer, *loaders[i]));
      });
      result.comparisons += loaders.size();
      for (std::size_t i = 0; i < loaders.size(); ++i) {
        if (!findings[i]) continue;
        loaders[i]->cell.kind = MatrixCell::Kind::diverged_after_load;
        result.outcome = Outcome::failed;
        if (!result.finding) result.finding = std::move(findings[i]);
      }
    }
    return result;
  }

  Side from_save(const BuildRun& writer, const BuildRun& loader) const {
    return {formatted("{}, from the save that {} wrote after tick {}", loader.side.name,
                      writer.side.name, shared_save_tick(replay_)),
            [&](TraceRequest request) {
              request.start_save = writer.save->string();
              return loader.side.trace(request);
            }};
  }

  LocateOptions options_after_save() const {
    LocateOptions options = options_;
    options.request.from = shared_save_tick(replay_);
    options.request.sampling = AtCheckpoints{2};
    return options;
  }

  bool take_as_expected(const Side& side, Continuation& expected) const {
    try {
      const Trace trace = side.trace(options_after_save().request);
      if (!trace.end.failure) expected = {side, trace.samples.back().hash};
      return !trace.end.failure;
    } catch (const Error&) {
      return false;
    }
  }

  std::optional<Finding> compare_continuation(const Continuation& expected,
                                              const Side& loaded) const {
    const LocateOptions options = options_after_save();
    Finding plain{replay_.last_tick, *options.request.from, {}, {}, expected.side.name,
                  loaded.name};
    try {
      Trace trace = loaded.trace(options.request);
      if (!trace.end.failure && trace.samples.back().hash == expected.last_hash)
        return std::nullopt;
      TracePair first_pass{expected.side.trace(options.request), std::move(trace)};
      plain.cause = {Cause::Kind::values_changed, "it ends in another hash"};
      std::optional<Finding> found =
          locate(expected.side, loaded, options, std::move(first_pass)).finding;
      // The hash also covers the fields that --on leaves out.
      return found || !options.compare.on.empty() ? found : plain;
    } catch (const Error& error) {
      plain.tick = plain.since;
      plain.cause.text = formatted("b cannot load it: {}", error.what());
      return plain;
    }
  }

  const Replay& replay_;
  LocateOptions options_;
  const KnownFailures& known_;
  const DiffInvocation& diff_;
  std::optional<Finding> lossy_save_;
  TemporaryFolder saves_;
  std::vector<BuildRun> runs_;
  std::vector<const BuildRun*> leaders_;  // The first of each group.
};

}  // namespace

MatrixColumn compare_builds(const Replay& replay, std::span<const PreparedBuild> builds,
                            const LocateOptions& options, const KnownFailures& known,
                            const DiffInvocation& diff) {
  return BuildComparer(replay, builds, options, known, diff).run();
}

}  // namespace reprise
