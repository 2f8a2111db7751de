// Saves as games use them. The game must go on as if nothing had happened after `autosave` (a save
// alone), `reload` (a load into a new object), `resume` (a load in a fresh process) and `rollback`
// (wrong ticks, and a load into the live game).
#include <reprise/base/format.hpp>
#include <reprise/checks/table.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {
namespace {

class SaveCheck : public Check {
 public:
  std::string why_skipped(const CheckContext& context) const override {
    const Replay& replay = context.replay;
    if (!replay.simulation->has_save) return "the simulation has no save";
    return replay.last_tick == replay.first_tick() ? "the log has no ticks" : "";
  }

  bool needs_save_ticks() const override { return true; }
};

class AutosaveCheck final : public SaveCheck {
 public:
  std::string_view name() const override { return "autosave"; }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const Ranges& ticks = context.save_ticks.autosaves;
    return {Trial{.check = this,
                  .name = "with a save, and no load, " + after_ticks(ticks),
                  .setup = {.variation = {.run = {.autosaves = ticks}}},
                  .lanes = {ReplayLane::other_machine}}};
  }
};

TrialSetup reloading_at(const Ranges& ticks) { return {.variation = {.run = {.reloads = ticks}}}; }

class ReloadCheck final : public SaveCheck {
 public:
  std::string_view name() const override { return "reload"; }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const Ranges& ticks = context.save_ticks.reloads;
    return {Trial{.check = this,
                  .name = "with a save and load " + after_ticks(ticks),
                  .setup = reloading_at(ticks),
                  .lanes = {ReplayLane::loads}}};
  }

  // So that a field which is accepted as lost does not hide one that is lost only later.
  void add_evidence(const Trace& trial, Finding& finding) const override {
    FieldPaths later = trial.end.lost;
    for (const std::string& path : finding.paths) later.erase(FieldPath(path));
    if (later.empty()) return;
    const std::vector<std::string> texts = texts_of({later.begin(), later.end()});
    finding.paths.insert(finding.paths.end(), texts.begin(), texts.end());
    finding.notes.push_back("later loads also lose " + joined(texts_of(outermost_paths(later))));
  }

  // A load calls check.
  FailureMeaning meaning() const override {
    return {.relies_on = {&observers_check(), &autosave_check()}};
  }
};

class ResumeCheck final : public SaveCheck {
 public:
  std::string_view name() const override { return "resume"; }

  std::string why_skipped(const CheckContext& context) const override {
    return can_start_processes() ? SaveCheck::why_skipped(context)
                                 : "a cross build cannot start a fresh process";
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const Ranges& ticks = context.save_ticks.restarts;
    return {
        Trial{.check = this,
              .name = "going on from a save in a fresh process " + after_ticks(ticks),
              .setup = {.restarts = ticks},
              .hint = "the save lacks something that a process keeps: a global, a static or rand()",
              .lanes = {ReplayLane::loads},
              .baseline = reloading_at(ticks),
              .baseline_name = "going on from the same saves in one process"}};
  }

  FailureMeaning meaning() const override {
    return {.relies_on = {&observers_check(), &autosave_check(), &reload_check()}};
  }
};

class RollbackCheck final : public SaveCheck {
 public:
  std::string_view name() const override { return "rollback"; }

  std::string why_skipped(const CheckContext& context) const override {
    return context.replay.simulation->rollback_ticks == 0
               ? "the simulation declares no rollback_ticks"
               : SaveCheck::why_skipped(context);
  }

  std::vector<Trial> trials(const CheckContext& context) const override {
    const Ranges& ticks = context.save_ticks.rollbacks;
    const std::string wrong = counted(context.replay.simulation->rollback_ticks, "tick");
    return {Trial{
        .check = this,
        .name = formatted("with {} of wrong inputs rolled back {}", wrong, after_ticks(ticks)),
        .setup = {.variation = {.run = {.rollbacks = ticks}}},
        .hint = "a load into the live game leaves something of the wrong ticks: a cache?",
        .lanes = {ReplayLane::other_machine}}};
  }

  FailureMeaning meaning() const override {
    return {.relies_on = {&repeat_check(), &autosave_check(), &reload_check(), &resume_check()}};
  }
};

}  // namespace

const Check& autosave_check() {
  static const AutosaveCheck check;
  return check;
}

const Check& reload_check() {
  static const ReloadCheck check;
  return check;
}

const Check& resume_check() {
  static const ResumeCheck check;
  return check;
}

const Check& rollback_check() {
  static const RollbackCheck check;
  return check;
}

}  // namespace reprise
