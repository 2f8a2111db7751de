#include <reprise/run/runner.hpp>

#include <reprise/base/assert.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/assets.hpp>
#include <reprise/platform/crash_guard.hpp>
#include <reprise/platform/stack_fill.hpp>
#include <reprise/run/misprediction.hpp>
#include <reprise/save/restore.hpp>

#include <algorithm>

namespace reprise {
namespace {

std::uint64_t next_of(const std::optional<Ranges>& ticks, std::uint64_t tick) {
  return ticks ? ticks->next_from(tick) : never;
}

// As far as the harness's own calls write, unless they hash.
constexpr std::size_t harness_stack_depth = 2 << 10;

// As deep as a bound on the bytes written in a whole log allows.
std::size_t stack_depth_for(const Replay& replay) {
  constexpr std::uint64_t most_bytes = std::uint64_t{2} << 30;
  const std::uint64_t ticks = replay.last_tick - replay.first_tick() + 1;
  return static_cast<std::size_t>(
      std::clamp<std::uint64_t>(most_bytes / ticks, 4 << 10, 256 << 10));
}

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
    if (const std::optional<StackFill>& fill = options.stack_fill) {
      stack_filler_.emplace(static_cast<SystemObserver&>(*this), fill->byte,
                            fill->is_deep_in_systems ? stack_depth_ : harness_stack_depth);
    }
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
    prepare_stack();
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
    use_assets(replay_.assets);
    find_watchers();
    spend_time_on(Activity::starting);
    step(StepName::of(StepKind::create), [&] {
      prepare_stack();
      if (start_ != nullptr) {
        adopt(restore(*replay_.simulation, *start_));
        return;
      }
      try {
        std::unique_ptr<Instance> created = replay_.simulation->instantiate(replay_.config);
        prepare_stack();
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
    if (const std::optional<StackFill>& fill = options_.stack_fill) {
      instance_->stack_filler = {fill_stack, fill->byte, harness_stack_depth};
    }
    set_workers();
  }

  void set_workers() {
    if (options_.workers) instance_->set_workers(static_cast<unsigned>(*options_.workers));
  }

  void run_to_next_event() {
    const std::uint64_t next = tick_ + 1;
    const std::uint64_t frame = options_.rate ? options_.rate->next_frame_from(next) : never;
    const std::uint64_t burst = next_of(options_.bursts, next);
    const std::uint64_t autosave = next_of(options_.autosaves, next);
    const std::uint64_t rollback = next_of(options_.rollbacks, next);
    const std::uint64_t reload = next_of(options_.reloads, next);
    run_ticks(std::min({last_tick_, next_stop_, frame, burst, autosave, rollback, reload}));
    if (tick_ == autosave || tick_ == rollback || tick_ == reload) spend_time_on(Activity::saves);
    if (tick_ == autosave) step(StepName::of(StepKind::autosave), [&] { save_and_discard(); });
    if (tick_ == rollback) step(StepName::of(StepKind::rollback), [&] { roll_back(); });
    if (tick_ == reload) step(StepName::of(StepKind::reload), [&] { save_and_load(); });
    // Last, since a load could undo what a frame has done wrong.
    if (tick_ == frame) draw_frames(*options_.rate);
    if (tick_ == burst) draw_frames(*options_.burst_rate);
    if (tick_ == next_stop_) stop();
  }

  void run_ticks(std::uint64_t until) {
    SystemObserver* observer = this;
    if (stack_filler_) observer = &*stack_filler_;
    if (watchers_.empty() && !stack_filler_) observer = nullptr;
    errors_are_bad_input_ = false;
    spend_time_on(Activity::ticks);
    for (std::uint64_t input_tick = next_input_tick(); tick_ < until;) {
      position_.tick.store(++tick_, std::memory_order_relaxed);
      if (tick_ == input_tick) {
        step(StepName::of(StepKind::inputs), [&] { apply_inputs(); });
        input_tick = next_input_tick();
      }
      Tick tick(tick_, observer);
      prepare_stack();
      instance_->tick(tick);
      while (depth_ > 0) leave_system();
    }
  }

  void draw_frames(const Rate& rate) {
    spend_time_on(Activity::frames);
    step(StepName::of(StepKind::frame), [&] {
      rate.each_frame_after(tick_, [&](double between) {
        prepare_stack();
        instance_->frame(between);
      });
    });
  }

  std::uint64_t next_input_tick() const {
    return next_input_ < replay_.timings.size() ? replay_.timings[next_input_].tick : never;
  }

  void apply_inputs() {
    for (; next_input_tick() == tick_; ++next_input_) {
      const void* input = replay_.inputs->at(next_input_);
      prepare_stack();
      if (const Refusal refusal = instance_->apply(input)) {
        for (RunObserver* observer : observers_) observer->on_refusal(next_input_, *refusal);
      }
    }
  }

  void save_and_discard() const {
    const WatchDraws unwatched(nullptr);
    save({.is_for_a_file = false});
  }

  // The state goes through JSON text or the game's own bytes, as in a real save. The old object
  // ends first: a game may allow only one.
  void save_and_load() {
    const WatchDraws unwatched(nullptr);
    SaveFile saved = save({.is_for_a_file = false});
    instance_.reset();
    restart_timeout();
    prepare_stack();
    adopt(restore(*replay_.simulation, std::move(saved)));
  }

  void roll_back() {
    const WatchDraws unwatched(nullptr);
    const SaveFile saved = save({.is_for_a_file = false});
    play_mispredicted(replay_, *instance_, tick_, [&] { restart_timeout(); });
    restart_timeout();
    instance_->load_in_place(saved.state);
    instance_->heal();
    set_workers();
  }

  REPRISE_ALWAYS_INLINE void prepare_stack() const {
    if (options_.stack_fill) [[unlikely]]
      fill_stack(options_.stack_fill->byte, stack_depth_);
  }

  void spend_time_on(Activity activity) const {
    if (options_.time_sheet != nullptr) options_.time_sheet->switch_to(activity);
  }

  void stop() {
    const WatchDraws unwatched(nullptr);
    spend_time_on(Activity::hashing);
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
  std::size_t stack_depth_ = stack_depth_for(replay_);
  std::optional<StackFillingObserver> stack_filler_;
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
