#include <reprise/run/runner.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/save/restore.hpp>

#include <algorithm>

namespace reprise {
namespace {

class Runner final : public Run, SystemObserver {
 public:
  Runner(const Replay& replay, const RunOptions& options, std::span<RunObserver* const> observers)
      : replay_(replay),
        options_(options),
        observers_(observers),
        start_(options.from != nullptr ? options.from
               : replay.start          ? &*replay.start
                                       : nullptr),
        first_tick_(start_ != nullptr ? start_->tick : 0),
        last_tick_(options.until.value_or(replay.last_tick)),
        tick_(first_tick_) {
    if (last_tick_ < first_tick_ || last_tick_ > replay.last_tick) {
      throw Error(formatted("{}: cannot run from tick {} until tick {}: the log ends at tick {}",
                            replay.path.string(), first_tick_, last_tick_, replay.last_tick));
    }
    const auto is_past = [&](const Replay::Timing& input) { return input.tick <= first_tick_; };
    next_input_ = static_cast<std::size_t>(
        std::partition_point(replay.timings.begin(), replay.timings.end(), is_past) -
        replay.timings.begin());
  }

  // A game's destructor can crash or hang like any other part of it.
  ~Runner() {
    const GuardedCode guarded(tick_, step_name::destroy);
    instance_.reset();
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  const Replay& replay() const override { return replay_; }
  Instance& instance() const override { return *instance_; }
  std::uint64_t first_tick() const override { return first_tick_; }
  std::uint64_t last_tick() const override { return last_tick_; }
  std::uint64_t tick() const override { return tick_; }
  const StepName& system() const override { return open_steps_[depth_]; }

  SaveFile save() const override { return save({}); }

  SaveFile save(const SaveOptions& options) const {
    const Simulation& simulation = *replay_.simulation;
    if (!simulation.has_save) throw Error(formatted("{} has no save and load", simulation.name));
    return {std::string(simulation.name),
            simulation.save_version,
            tick_,
            start_ != nullptr ? start_->seed : replay_.seed,
            start_ != nullptr ? start_->config : replay_.config,
            instance_->save(options),
            "the save"};
  }

  std::optional<RunFailure> play() {
    const GuardedCode guarded(tick_, {});
    if (options_.lets_exceptions_through) {
      play_to_the_end();
      return std::nullopt;
    }
    try {
      play_to_the_end();
      return std::nullopt;
    } catch (const DiskError&) {
      throw;  // A full temporary folder is no fault of the simulation's.
    } catch (const Error& error) {
      if (errors_are_bad_input_) throw;
      return failure(error.what());
    } catch (const std::exception& error) {
      return failure(error.what());
    } catch (...) {
      return failure("something that is no std::exception");
    }
  }

 private:
  void play_to_the_end() {
    start();
    stop();
    while (tick_ < last_tick_) run_to_next_event();
  }

  RunFailure failure(std::string_view what) const {
    return {tick_, depth_ == 0 ? StepName{} : system(), formatted("threw: {}", what)};
  }

  void start() {
    find_watchers();
    step(StepName::of(StepKind::create), [&] {
      if (start_ != nullptr) {
        adopt(restore(*replay_.simulation, *start_));
        return;
      }
      try {
        std::unique_ptr<Instance> created = replay_.simulation->instantiate(replay_.config);
        created->create(replay_.seed);
        adopt(std::move(created));
      } catch (const FileError& error) {
        throw ConfigError(error.what());
      } catch (const Error& error) {
        throw ConfigError(formatted("{}: config: {}", replay_.path.string(), error.what()));
      }
    });
  }

  void adopt(std::unique_ptr<Instance> instance) {
    instance_ = std::move(instance);
    if (options_.workers) instance_->set_workers(static_cast<unsigned>(*options_.workers));
  }

  void run_to_next_event() {
    const std::uint64_t frame = next_frame_from(tick_ + 1);
    const std::uint64_t reload = options_.reloads ? options_.reloads->next_from(tick_ + 1) : never;
    const std::uint64_t event = std::min({last_tick_, next_stop_, frame, reload});
    SystemObserver* const observer = watchers_.empty() ? nullptr : this;
    errors_are_bad_input_ = false;
    for (std::uint64_t input_tick = next_input_tick(); tick_ < event;) {
      position_.tick.store(++tick_, std::memory_order_relaxed);
      if (tick_ == input_tick) {
        step(StepName::of(StepKind::inputs), [&] { apply_inputs(); });
        input_tick = next_input_tick();
      }
      Tick tick(tick_, observer);
      instance_->tick(tick);
    }
    if (tick_ == frame) {
      step(StepName::of(StepKind::frame), [&] {
        options_.rate->each_frame_after(tick_, [&](double between) { instance_->frame(between); });
      });
    }
    if (tick_ == reload) step(StepName::of(StepKind::reload), [&] { save_and_load(); });
    if (tick_ == next_stop_) stop();
  }

  std::uint64_t next_input_tick() const {
    return next_input_ < replay_.timings.size() ? replay_.timings[next_input_].tick : never;
  }

  std::uint64_t next_frame_from(std::uint64_t tick) const {
    while (options_.rate && tick <= last_tick_) {
      const std::uint64_t frame = options_.rate->next_frame_from(tick);
      tick = options_.frame_ticks ? options_.frame_ticks->next_from(frame) : frame;
      if (tick == frame) return frame;
    }
    return never;
  }

  void apply_inputs() {
    for (; next_input_tick() == tick_; ++next_input_) {
      if (const Refusal refusal = instance_->apply(replay_.inputs->at(next_input_))) {
        for (RunObserver* observer : observers_) observer->on_refusal(next_input_, *refusal);
      }
    }
  }

  // The state goes through JSON text or the game's own bytes, as in a real save. The old object
  // ends first: a game may allow only one.
  void save_and_load() {
    const WatchDraws unwatched(nullptr);
    SaveFile saved = save({.is_for_a_file = false});
    instance_.reset();
    restart_timeout();
    adopt(restore(*replay_.simulation, std::move(saved)));
  }

  void stop() {
    const WatchDraws unwatched(nullptr);
    errors_are_bad_input_ = true;
    next_stop_ = never;
    for (RunObserver* observer : observers_) {
      restart_timeout();
      if (observer->next_stop(*this, tick_) == tick_) observer->on_stop(*this);
      next_stop_ = std::min(next_stop_, observer->next_stop(*this, tick_ + 1));
    }
    find_watchers();
  }

  void find_watchers() {
    watchers_.clear();
    for (RunObserver* observer : observers_) {
      if (observer->watches_systems()) watchers_.push_back(observer);
    }
  }

  template <class Body>
  void step(const StepName& name, Body body) {
    restart_timeout();
    enter_step(name.kind, name.text);
    body();
    leave_system();
  }

  void enter_system(std::string_view name) override { enter_step(StepKind::system, name); }

  void enter_step(StepKind kind, std::string_view text) {
    if (depth_ + 1 == open_steps_.size()) open_steps_.emplace_back();
    // Assigned in place, so that a long name is not allocated again at every tick.
    StepName& name = open_steps_[depth_ + 1];
    name.kind = kind;
    name.text = text;
    for (RunObserver* watcher : watchers_) watcher->enter_system(*this, name);
    ++depth_;
    position_.set_system(text);
  }

  void leave_system() override {
    REPRISE_ASSERT(depth_ > 0);
    for (RunObserver* watcher : watchers_) watcher->leave_system(*this);
    --depth_;
    position_.set_system(depth_ == 0 ? std::string_view{} : system().text);
  }

  // The simulation's own systems do not restart it, or an endless loop of them would be no hang.
  void restart_timeout() {
    std::atomic<std::uint32_t>& beats = position_.heartbeat;
    beats.store(beats.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

  const Replay& replay_;
  const RunOptions& options_;
  std::span<RunObserver* const> observers_;
  std::vector<RunObserver*> watchers_;
  RunPosition& position_ = run_position();
  const SaveFile* start_;
  std::unique_ptr<Instance> instance_;
  std::uint64_t first_tick_;
  std::uint64_t last_tick_;
  std::uint64_t tick_;
  std::uint64_t next_stop_ = never;
  std::size_t next_input_ = 0;
  // The tick, then each step that is open inside it, up to depth_. These are copies, since an
  // exception may outlive a name.
  std::vector<StepName> open_steps_{StepName::of(StepKind::tick)};
  std::size_t depth_ = 0;
  // While a config is read or an observer runs, an Error is no failure of the simulation's.
  bool errors_are_bad_input_ = true;
};

}  // namespace

std::optional<RunFailure> run_replay(const Replay& replay, const RunOptions& options,
                                     std::span<RunObserver* const> observers) {
  return Runner(replay, options, observers).play();
}

std::string to_string(const RunFailure& failure) {
  return formatted("the simulation stopped at tick {}{}{}: it {}", failure.tick,
                   failure.system.empty() ? "" : ", system ", failure.system.text, failure.cause);
}

}  // namespace reprise
