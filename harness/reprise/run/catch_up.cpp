// A game may keep globals, so two are never alive at once: stretches are played by ticks, that game
// ends, and then each one's starting save is loaded and advanced.
#include <reprise/run/catch_up.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/save/restore.hpp>
#include <reprise/state/diff.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

struct Stretch {
  std::uint64_t start;
  std::uint64_t end;

  std::uint64_t ticks() const { return end - start; }
};

std::vector<Stretch> stretches_of(const Replay& replay, bool every_stretch) {
  constexpr std::size_t usual_stretches = 16;
  std::vector<Stretch> stretches;
  std::uint64_t start = replay.first_tick();
  const auto end_stretch = [&](std::uint64_t end) {
    if (end > start) stretches.push_back({start, end});
  };
  for (const Replay::Timing& input : replay.timings) {
    end_stretch(input.tick - 1);
    start = input.tick;
  }
  end_stretch(replay.last_tick);
  if (every_stretch || stretches.size() <= usual_stretches) return stretches;
  std::stable_sort(stretches.begin(), stretches.end(),
                   [](const Stretch& a, const Stretch& b) { return a.ticks() > b.ticks(); });
  stretches.resize(usual_stretches);
  std::sort(stretches.begin(), stretches.end(),
            [](const Stretch& a, const Stretch& b) { return a.start < b.start; });
  return stretches;
}

// What single ticks made of one stretch.
struct TickedStretch final : RunObserver {
  TickedStretch(Stretch given, bool needs_sizes)
      : stretch(given), stops(given.start, given.end, needs_sizes ? 16 : 2) {}

  std::uint64_t next_stop(const Run&, std::uint64_t tick) override { return stops.next_from(tick); }

  void on_stop(const Run& run) override {
    states.push_back(state_text(run.instance()));
    if (run.tick() == stretch.start) at_start = run.save();
    if (run.tick() != stretch.end) return;
    Hasher hasher;
    hasher.hash(run.instance());
    hasher.each_field([&](const FieldPath& path, Hash) { fields.insert(path); });
    reals = hasher.double_paths();
    reals.merge(hasher.float_paths());
    label = run.instance().label(run.tick());
    if (keeps_last_save) at_end = run.save();
  }

  Stretch stretch;
  Checkpoints stops;
  bool keeps_last_save = false;
  SaveFile at_start;
  SaveFile at_end;
  std::vector<JsonText> states;  // Along the way, for the size of each number.
  FieldPaths fields;             // Of the last state.
  FieldPaths reals;              // Those that the tolerance applies to.
  std::string label;
};

class CatchUp {
 public:
  explicit CatchUp(const Replay& replay)
      : replay_(replay), tolerance_(replay.simulation->tolerance) {}

  /// Plays the stretch, from the end of the one before. False if there is no point in going on.
  bool try_stretch(Stretch stretch) {
    TickedStretch ticked(stretch, tolerance_ > 0);
    ticked.keeps_last_save = true;
    blaming(stretch, [&] {
      const RunOptions options{.until = stretch.end, .from = resume_ ? &*resume_ : nullptr};
      failure_ = run_replay(replay_, options, {&ticked});
    });
    resume_ = std::move(ticked.at_end);
    return try_advance(ticked);
  }

  /// The same, for a stretch that another run has played.
  bool try_advance(TickedStretch& ticked) {
    if (failure_ || result_.fault) return false;
    blaming(ticked.stretch,
            [&] { compare(ticked, advanced(std::move(ticked.at_start), ticked.stretch)); });
    return !result_.fault;
  }

  void finish(TraceEnd& end) {
    result_.note =
        formatted("drift {:.2g}{} (tolerance {})", worst_drift_, worst_place_, tolerance_);
    end.probes.emplace(catch_up_key, result_);
    end.failure = failure_;
  }

 private:
  void blaming(Stretch stretch, FunctionRef<void()> work) {
    try {
      work();
    } catch (const DiskError&) {
      throw;
    } catch (const std::exception& error) {
      result_.fault = {stretch.end, stretch.start, {}, {}, error.what(), {}};
    }
  }

  JsonText advanced(SaveFile start, Stretch stretch) const {
    const GuardedCode guarded(stretch.end, step_name::advance);
    const std::unique_ptr<Instance> game = restore(*replay_.simulation, std::move(start));
    game->advance(stretch.ticks());
    return state_text(*game);
  }

  void compare(const TickedStretch& ticked, const JsonText& advanced_state) {
    constexpr std::size_t most_listed = 20;
    struct Gap {
      double distance;
      double magnitude;
      FieldDifference shown;
    };
    ++result_.looks;
    std::map<std::string, Gap> gaps;
    each_difference(
        ticked.states.back(), advanced_state, ticked.fields, {}, [&](const Difference& difference) {
          const Json* a = difference.a;
          const Json* b = difference.b;
          const bool are_reals =
              a && b && a->is_number() && b->is_number() &&
              (ticked.reals.contains(difference.field) || (a->if_double() && b->if_double()));
          gaps[difference.place()] = {are_reals ? std::fabs(a->to_double() - b->to_double()) : -1,
                                      0, describe_difference(difference, {})};
        });
    if (gaps.empty()) return;
    for (const JsonText& state : ticked.states) {
      each_leaf(state, [&](const std::string& path, const Json& value) {
        const auto gap = gaps.find(path);
        if (gap == gaps.end()) return;
        gap->second.magnitude = std::max(gap->second.magnitude, std::fabs(value.to_double()));
      });
    }
    const Stretch& stretch = ticked.stretch;
    std::vector<std::string> beyond;
    for (const auto& [path, gap] : gaps) {
      if (tolerance_ > 0 && gap.distance >= 0 && gap.distance <= tolerance_ * gap.magnitude) {
        if (gap.distance <= worst_drift_ * gap.magnitude) continue;
        worst_drift_ = gap.distance / gap.magnitude;
        worst_place_ = formatted(", in {} over {}", path, counted(stretch.ticks(), "tick"));
      } else if (beyond.size() < most_listed) {
        beyond.push_back(
            formatted("{}: {} by single ticks, {} by advance", path, gap.shown.a, gap.shown.b));
      }
    }
    if (beyond.empty()) return;
    result_.fault = {stretch.end,
                     stretch.start,
                     ticked.label,
                     {},
                     formatted("advance({}) differs from single ticks by more than {}",
                               stretch.ticks(), tolerance_),
                     std::move(beyond)};
  }

  const Replay& replay_;
  double tolerance_;
  std::optional<SaveFile> resume_;
  std::optional<RunFailure> failure_;
  double worst_drift_ = 0;
  std::string worst_place_;
  ProbeResult result_;
};

class CatchUpProbe final : public Probe {
 public:
  explicit CatchUpProbe(const Replay& replay) : replay_(replay) {
    for (const Stretch stretch : stretches_of(replay, false)) {
      stretches_.emplace_back(stretch, replay.simulation->tolerance > 0);
    }
  }

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override {
    return next_ < stretches_.size() ? stretches_[next_].next_stop(run, tick) : never;
  }

  void on_stop(const Run& run) override {
    stretches_[next_].on_stop(run);
    if (run.tick() == stretches_[next_].stretch.end) ++next_;
  }

  void finish(TraceEnd& end) override {
    if (end.failure || next_ < stretches_.size()) return;
    const WatchDraws unwatched(nullptr);
    CatchUp catch_up(replay_);
    for (TickedStretch& ticked : stretches_) catch_up.try_advance(ticked);
    catch_up.finish(end);
  }

 private:
  const Replay& replay_;
  std::vector<TickedStretch> stretches_;
  std::size_t next_ = 0;
};

}  // namespace

const ProbeKind catch_up_probe{catch_up_key,
                               [](const Replay& replay, Tracer&) -> std::unique_ptr<Probe> {
                                 return std::make_unique<CatchUpProbe>(replay);
                               }};

void run_catch_up(const Replay& replay, CatchUpRequest request, TraceEnd& end) {
  REPRISE_ASSERT(replay.simulation->has_advance);
  const WatchDraws unwatched(nullptr);
  CatchUp catch_up(replay);
  for (const Stretch stretch : stretches_of(replay, request.every_stretch)) {
    if (!catch_up.try_stretch(stretch)) break;
  }
  catch_up.finish(end);
}

}  // namespace reprise
