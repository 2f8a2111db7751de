#include <reprise/builds/matrix_column.hpp>

#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/compare/explain.hpp>
#include <reprise/platform/jobs.hpp>
#include <reprise/platform/stopwatch.hpp>
#include <reprise/platform/temporary_folder.hpp>
#include <reprise/run/save_keeper.hpp>

#include <algorithm>

namespace reprise {
namespace {

namespace fs = std::filesystem;

struct Entrant {
  const Contender* contender = nullptr;
  Side side;
  Trace trace;
  std::optional<fs::path> save;
  std::string error;
  Standing standing;
  CheckResult result;

  bool has_trace() const { return standing.kind != Standing::Kind::no_trace; }
  bool is_control() const { return contender->build.is_control; }
};

// Late, so that the state is a rich one and what is left costs little to replay.
std::uint64_t crossing_tick(const Replay& replay) {
  constexpr std::uint64_t parts = 16;
  return replay.last_tick - (replay.last_tick - replay.first_tick() + parts - 1) / parts;
}

class Referee {
 public:
  Referee(const Replay& replay, std::span<const Contender> contenders, LocateOptions options,
          const std::string& program)
      : replay_(replay), options_(std::move(options)), program_(program) {
    options_.compare.same_source = true;
    for (const Contender& contender : contenders) entrants_.push_back({&contender});
  }

  Contest run() {
    for_each_job(entrants_.size(), [&](std::size_t i) { take_one_trace(entrants_[i]); });
    Contest contest;
    Verdict& verdict = contest.verdict;
    verdict.log = replay_.path.string();
    verdict.ticks = replay_.last_tick - replay_.first_tick();
    std::vector<std::string> errors;
    try {
      if (reference().has_trace()) judge(verdict);
    } catch (const Error& error) {
      errors.push_back(formatted("{}: {}", verdict.log, error.what()));
    }
    for (const Entrant& entrant : entrants_) {
      if (!entrant.error.empty()) errors.push_back(entrant.error);
      if (entrant.has_trace()) verdict.builds[entrant.result.check] = entrant.trace.header.build;
      contest.standings.push_back(reference().has_trace() ? entrant.standing : Standing{});
    }
    verdict.error = joined(errors, "\n");
    return contest;
  }

 private:
  Entrant& reference() { return entrants_.front(); }

  void take_one_trace(Entrant& entrant) const {
    const std::string& name = entrant.result.check = entrant.contender->build.name;
    if (!entrant.contender->error.empty()) return;
    const fs::path folder = saves_ / name;
    fs::create_directory(folder);
    Scope scope = options_.scope;
    scope.keep_saves = folder.string();
    scope.save_at = crossing_tick(replay_);
    try {
      entrant.side = entrant.contender->side(replay_);
      entrant.trace = entrant.side.trace(scope);
      entrant.result.add_time(entrant.trace.seconds);
      if (!entrant.side.can_replay) expect_ticks_asked_for(entrant.trace, scope, "its trace");
      entrant.save = latest_kept_save(folder, never);
      entrant.standing.kind =
          entrant.trace.end.failure ? Standing::Kind::stopped : Standing::Kind::finished;
    } catch (const Error& error) {
      entrant.error = formatted("{}: {}: {}", replay_.path.string(), name, error.what());
    }
  }

  void judge(Verdict& verdict) {
    if (const std::optional<RunFailure>& failure = reference().trace.end.failure) {
      // There is nothing sound to compare the others with.
      verdict.checks.push_back({reference().side.name, Outcome::failed, 0, to_string(*failure)});
      verdict.checks.back().add_time(reference().trace.seconds);
      for (std::size_t i = 1; i < entrants_.size(); ++i) entrants_[i].standing = {};
      return;
    }
    verdict.hash = reference().trace.samples.back().hash;
    form_groups();
    for (std::size_t group = 1; group < leaders_.size(); ++group) explain_group(group);
    for (Entrant& entrant : entrants_) {
      if (!entrant.has_trace() || &entrant == &reference()) continue;
      if (entrant.is_control()) judge_control(entrant);
      verdict.checks.push_back(entrant.result);
    }
    const Stopwatch stopwatch;
    verdict.checks.push_back(cross_saves());
    verdict.checks.back().add_time(stopwatch.seconds());
  }

  bool agree(const Entrant& leader, Entrant& other) {
    Comparison comparison(options_.compare);
    const bool parts = comparison.first_parting(leader.trace, other.trace).has_value();
    if (&leader == &reference()) other.result.comparisons = comparison.count();
    return !parts;
  }

  void form_groups() {
    leaders_ = {&reference()};
    for (Entrant& entrant : std::span(entrants_).subspan(1)) {
      if (!entrant.has_trace()) continue;
      std::size_t& group = entrant.standing.group;
      while (group < leaders_.size() && !agree(*leaders_[group], entrant)) ++group;
      if (group == leaders_.size()) leaders_.push_back(&entrant);
    }
  }

  // Without the controls. Those that can replay come first, since they can say more.
  std::vector<Entrant*> members_of(std::size_t group) {
    std::vector<Entrant*> members;
    for (Entrant& entrant : entrants_) {
      if (entrant.has_trace() && entrant.standing.group == group && !entrant.is_control()) {
        members.push_back(&entrant);
      }
    }
    std::stable_partition(members.begin(), members.end(),
                          [](const Entrant* each) { return each->side.can_replay; });
    return members;
  }

  static std::string names_of(const std::vector<Entrant*>& members) {
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const Entrant* member : members) names.push_back(member->side.name);
    return joined(names);
  }

  void explain_group(std::size_t group) {
    const std::vector<Entrant*> members = members_of(group);
    if (members.empty()) return;
    const std::vector<Entrant*> agreeing = members_of(0);
    const Entrant& a = *agreeing.front();
    Entrant& b = *members.front();
    for (Entrant* member : members) {
      member->result.outcome = Outcome::failed;
      if (member != &b) member->result.note = "diverges just as " + b.side.name + " does";
    }
    LocateOptions options = options_;
    options.may_resume = a.side.can_replay && b.side.can_replay;
    options.unlike.flags = a.contender->build.flags != b.contender->build.flags;
    options.unlike.math_libraries = a.contender->build.runner != b.contender->build.runner;
    std::optional<Finding>& finding = b.result.finding;
    finding = locate(a.side, b.side, options, TracePair{a.trace, b.trace}).finding;
    if (!finding) return;
    finding->a = names_of(agreeing);
    finding->b = names_of(members);
    if (!options.may_resume) return;
    CommandLine command{program_, "diff", as_argument(replay_.path),
                        shell_text(with_environment(a.contender->program)),
                        shell_text(with_environment(b.contender->program))};
    for (std::string& word : to_arguments(comparing_options(options)))
      command.push_back(std::move(word));
    finding->reproduce = shell_text(command);
  }

  void judge_control(Entrant& control) {
    Comparison comparison(options_.compare);
    const auto parting = comparison.first_parting(reference().trace, control.trace);
    if (parting && control.trace.find(parting->tick) != nullptr) {
      control.result.note =
          "diverged, as a control must, in " +
          place_of(explain(comparison, {reference().trace, control.trace}, *parting));
      return;
    }
    // A crash is no proof that other arithmetic would be seen.
    control.result.outcome = Outcome::skipped;
    control.result.note = "the control did not diverge on this log";
  }

  // Equal saves are as good as one, so each build loads only those whose bytes differ.
  CheckResult cross_saves() {
    CheckResult result{std::string(saves_check)};
    std::vector<Entrant*> loaders = members_of(0);
    std::erase_if(loaders, [](const Entrant* each) { return !each->save; });
    if (loaders.size() < 2) {
      result.outcome = Outcome::skipped;
      result.note =
          replay_.simulation->has_save ? "no two programs agreed" : "the simulation has no save";
      return result;
    }
    std::map<std::string, const Entrant*> writers;
    for (const Entrant* each : loaders) {
      writers.try_emplace(read_file(*each->save, limits::stored_file_bytes), each);
    }
    for (const auto& entry : writers) {
      std::vector<std::optional<Finding>> findings(loaders.size());
      for_each_job(loaders.size(),
                   [&](std::size_t i) { findings[i] = continue_from(*entry.second, *loaders[i]); });
      result.comparisons += loaders.size();
      for (std::size_t i = 0; i < loaders.size(); ++i) {
        if (!findings[i]) continue;
        loaders[i]->standing.kind = Standing::Kind::other_after_load;
        result.outcome = Outcome::failed;
        if (!result.finding) result.finding = std::move(findings[i]);
      }
    }
    return result;
  }

  std::optional<Finding> continue_from(const Entrant& writer, const Entrant& loader) const {
    const Side loaded{formatted("{}, from the save that {} wrote after tick {}", loader.side.name,
                                writer.side.name, crossing_tick(replay_)),
                      [&](Scope scope) {
                        scope.load = writer.save->string();
                        return loader.side.trace(scope);
                      }};
    LocateOptions options = options_;
    options.scope.from = crossing_tick(replay_);
    options.scope.samples = 2;
    Finding plain{replay_.last_tick, *options.scope.from, {}, {}, writer.side.name, loaded.name};
    try {
      Trace trace = loaded.trace(options.scope);
      if (!trace.end.failure && trace.samples.back().hash == loader.trace.samples.back().hash) {
        return std::nullopt;
      }
      TracePair first_look{writer.side.trace(options.scope), std::move(trace)};
      plain.cause = "it ends in another hash";
      std::optional<Finding> found =
          locate(writer.side, loaded, options, std::move(first_look)).finding;
      // The hash also covers the fields that --on leaves out.
      return found || !options.compare.on.empty() ? found : plain;
    } catch (const Error& error) {
      plain.tick = plain.since;
      plain.cause = formatted("b cannot load it: {}", error.what());
      return plain;
    }
  }

  const Replay& replay_;
  LocateOptions options_;
  const std::string& program_;
  TemporaryFolder saves_;
  std::vector<Entrant> entrants_;
  std::vector<const Entrant*> leaders_;  // The first of each group.
};

}  // namespace

Contest hold_contest(const Replay& replay, std::span<const Contender> contenders,
                     const LocateOptions& options, const std::string& program) {
  return Referee(replay, contenders, options, program).run();
}

}  // namespace reprise
