// A trial is a varied replay that must give the same trace as the plain run. Most logs pass every
// trial, so several share one replay, and are made singly only after a mismatch.
#pragma once

#include <reprise/run/request.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reprise {

class Check;

/// All that a replay does differently from the plain run.
struct TrialSetup {
  Variation variation;
  Probes probes;  ///< These call the game, so they vary the run too.
  /// Fresh processes go on after these ticks. Only every second one is disturbed.
  Ranges restarts;
  /// If set, the state is visited only this many ticks apart.
  std::optional<std::uint64_t> visit_stride;
};

/// The three replays that trials share. Each holds trials that do not hide each other's faults: a
/// load, say, would undo what a save had changed.
enum class ReplayLane {
  second_run,     ///< It follows another run in its process, and needs nothing from the plain run.
  loads,          ///< It is reloaded, and handed from process to process.
  other_machine,  ///< It is disturbed throughout, and follows another game.
};

struct Trial {
  const Check* check = nullptr;
  std::string name;  ///< How a report describes this side: "with 3 workers".
  TrialSetup setup;
  std::string hint;  ///< What a mismatch suggests, if the name does not say.
  std::vector<ReplayLane>
      lanes;  ///< It goes in each of these; if there are none, wherever it fits.
  /// The run that comes before a second run can serve it, though that is only hashed now and then.
  bool suits_an_earlier_run = false;
  /// On its own it is compared with this, and not with the plain run, to leave out another's fault.
  std::optional<TrialSetup> baseline;
  std::string baseline_name;
  std::size_t number = 0;  ///< Among those of its check.
};

using Trials = std::vector<const Trial*>;

/// One process, or one relay of them.
struct SharedReplay {
  Trials trials;
  Trials of_earlier_run;
  TrialSetup setup;

  /// False, and nothing changes, if the trial varies something that another here already does.
  bool add(const Trial& trial);
  /// The same for the earlier run, if there is one.
  bool add_to_earlier_run(const Trial& trial, const Checkpoints& checkpoints);

  /// Of trials that have already shared a replay.
  static SharedReplay of(std::span<const Trial* const> trials);
  std::string name() const;
};

/// The ticks between two visits of a run that is seldom visited: a whole number of checkpoints.
std::uint64_t sparse_stride(const Checkpoints& checkpoints);

}  // namespace reprise
