#include <reprise/checks/catch_up.hpp>

#include <reprise/base/format.hpp>
#include <reprise/checks/names.hpp>
#include <reprise/replay/saves.hpp>
#include <reprise/state/diff.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {

CatchUp::CatchUp(const Replay& replay, bool every_stretch)
    : tolerance_(replay.simulation->tolerance) {
  constexpr std::size_t usual_stretches = 16;
  std::uint64_t start = replay.first_tick();
  const auto end_stretch = [&](std::uint64_t end) {
    if (end > start) stretches_.push_back({start, end});
  };
  for (const Replay::Timing& input : replay.timings) {
    end_stretch(input.tick - 1);
    start = input.tick;
  }
  end_stretch(replay.last_tick);
  if (every_stretch || stretches_.size() <= usual_stretches) return;
  std::stable_sort(stretches_.begin(), stretches_.end(), [](const Stretch& a, const Stretch& b) {
    return a.end - a.start > b.end - b.start;
  });
  stretches_.resize(usual_stretches);
  std::sort(stretches_.begin(), stretches_.end(),
            [](const Stretch& a, const Stretch& b) { return a.start < b.start; });
}

std::uint64_t CatchUp::next_stop(const Run&, std::uint64_t tick) {
  if (next_ == stretches_.size() || result_.fault) return never;
  const Stretch& stretch = stretches_[next_];
  return Checkpoints(stretch.start, stretch.end, tolerance_ > 0 ? 16 : 2).next_from(tick);
}

void CatchUp::on_stop(const Run& run) {
  const Stretch& stretch = stretches_[next_];
  if (run.tick() == stretch.start) {
    try {
      const std::unique_ptr<Instance> copy = restore(*run.replay().simulation, run.save());
      copy->advance(stretch.end - stretch.start);
      advanced_ = state_to_json(*copy);
    } catch (const std::exception& error) {
      result_.fault = {stretch.end, stretch.start, {}, {}, error.what(), {}};
    }
  }
  passed_through_.push_back(state_to_json(run.instance()));
  if (run.tick() < stretch.end) return;
  compare(run, stretch);
  passed_through_.clear();
  ++next_;
}

void CatchUp::compare(const Run& run, const Stretch& stretch) {
  constexpr std::size_t most_listed = 20;
  struct Gap {
    double distance;
    double magnitude;
    FieldDifference shown;
  };
  ++result_.looks;
  std::map<std::string, Gap> gaps;
  each_difference(passed_through_.back(), advanced_,
                  [&](const std::string& path, const Json* a, const Json* b) {
                    const bool are_reals = a && b && a->if_double() && b->if_double();
                    gaps[path] = {are_reals ? std::fabs(*a->if_double() - *b->if_double()) : -1, 0,
                                  describe_difference(path, a, b, Precision::of_double)};
                  });
  for (const Json& state : passed_through_) {
    each_leaf(state, [&](const std::string& path, const Json& value) {
      const auto gap = gaps.find(path);
      if (gap == gaps.end()) return;
      gap->second.magnitude = std::max(gap->second.magnitude, std::fabs(value.to_double()));
    });
  }
  std::vector<std::string> beyond;
  for (const auto& [path, gap] : gaps) {
    if (tolerance_ > 0 && gap.distance >= 0 && gap.distance <= tolerance_ * gap.magnitude) {
      if (gap.distance <= worst_drift_ * gap.magnitude) continue;
      worst_drift_ = gap.distance / gap.magnitude;
      worst_place_ =
          formatted(", in {} over {}", path, counted(stretch.end - stretch.start, "tick"));
    } else if (beyond.size() < most_listed) {
      beyond.push_back(
          formatted("{}: {} by single ticks, {} by advance", path, gap.shown.a, gap.shown.b));
    }
  }
  if (beyond.empty()) return;
  result_.fault = {stretch.end,
                   stretch.start,
                   run.instance().label(stretch.end),
                   {},
                   formatted("advance({}) differs from single ticks by more than {}",
                             stretch.end - stretch.start, tolerance_),
                   std::move(beyond)};
}

void CatchUp::finish(TraceEnd& end) const {
  ProbeResult& result = end.probes.emplace(check_name::catch_up, result_).first->second;
  result.note = formatted("drift {:.2g}{} (tolerance {})", worst_drift_, worst_place_, tolerance_);
}

}  // namespace reprise
