#include <reprise/checks/plan.hpp>

#include <algorithm>

namespace reprise {

void ReplayPlan::add(const Checks& checks) {
  Trials unplaced;
  for (const Check* check : checks) {
    std::size_t count = 0;
    for (Trial& made : check->trials(context_)) {
      made.number = count++;
      const Trial& trial = trials_.emplace_back(std::move(made));
      if (is_expected_to_fail(*check)) {
        // It would spoil any replay that it shared.
        lone_replays_.emplace_back().add(trial);
      } else if (trial.lanes.empty()) {
        unplaced.push_back(&trial);
      } else {
        for (const ReplayLane lane : trial.lanes) {
          if (!replay_of(lane).add(trial)) lone_replays_.emplace_back().add(trial);
        }
      }
    }
  }
  // The earlier run is seldom hashed, so it takes only what finds no room in a lane.
  std::stable_partition(unplaced.begin(), unplaced.end(),
                        [](const Trial* trial) { return !trial->suits_an_earlier_run; });
  for (const Trial* trial : unplaced) place_anywhere(*trial);
}

bool ReplayPlan::is_expected_to_fail(const Check& check) const {
  const auto is_known = [&](const Check* each) { return context_.known.names(each->name()); };
  const Checks causes = check.meaning().relies_on;
  return is_known(&check) || std::any_of(causes.begin(), causes.end(), is_known);
}

void ReplayPlan::place_anywhere(const Trial& trial) {
  if (!trial.setup.visit_stride) {
    for (SharedReplay& replay : replays_) {
      if (replay.add(trial)) return;
    }
  }
  if (replay_of(ReplayLane::second_run).add_to_earlier_run(trial, context_.checkpoints())) return;
  replays_.emplace_back().add(trial);
}

std::vector<const SharedReplay*> ReplayPlan::other_replays() {
  // Disturbances are among the loads only so that saves cross between processes.
  if (SharedReplay& loads = replay_of(ReplayLane::loads); loads.setup.restarts.empty()) {
    Trials kept = loads.trials;
    std::erase_if(kept, [](const Trial* trial) { return trial->lanes.size() > 1; });
    loads = SharedReplay::of(kept);
  }
  std::vector<const SharedReplay*> others;
  for (const std::deque<SharedReplay>* list : {&replays_, &lone_replays_}) {
    for (const SharedReplay& replay : *list) {
      if (!replay.trials.empty() && &replay != &lane(ReplayLane::second_run))
        others.push_back(&replay);
    }
  }
  return others;
}

}  // namespace reprise
