#include <reprise/run/stepping.hpp>

#include <reprise/base/error.hpp>

#if defined(__linux__) && defined(__x86_64__)

#include <reprise/base/files.hpp>
#include <reprise/base/fill.hpp>
#include <reprise/base/format.hpp>
#include <reprise/platform/shared_library.hpp>
#include <reprise/run/marks.hpp>
#include <reprise/run/take_trace.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

namespace reprise {
namespace {

const execution::Stepper& load_stepper(const std::filesystem::path& folder) {
  // It would check the stepper's own reads of the game's memory.
  if (is_sanitized()) throw Error("it is built with a sanitizer");
  return *static_cast<const execution::Stepper*>(
      symbol_in_library((folder / execution::stepper_file).c_str(), "reprise_stepper"));
}

execution::Order read_order(const std::filesystem::path& folder) {
  const std::string bytes = read_file_start(folder / execution::order_file);
  execution::Order order;
  if (bytes.size() == sizeof order) std::memcpy(&order, bytes.data(), sizeof order);
  if (bytes.size() != sizeof order || order.protocol != execution::protocol)
    throw Error("the program was built with another release of Reprise");
  for (const char* variable : {detail::heap_fill_variable, stack_fill_variable}) {
    const char* fill = std::getenv(variable);
    if (fill != nullptr) order.fill_byte |= static_cast<std::uint8_t>(std::atoi(fill));
  }
  return order;
}

// An address from one run must mean the same in the next. So up to the tick of its order, this
// allocates the same whatever the order is.
class SteppedRun final : public Stepping, DrawSink {
 public:
  explicit SteppedRun(const std::filesystem::path& folder)
      : order_(read_order(folder)),
        stepper_(load_stepper(folder)),
        record_path_(folder / execution::record_file),
        history_(open((folder / execution::history_file).c_str(),
                      O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)) {
    if (!stepper_.prepare(order_)) throw Error("the stepper cannot reserve its memory");
  }
  ~SteppedRun() override {
    stepper_.stop();
    close(history_);
  }

  void surround(std::vector<RunObserver*>& observers) override {
    observers.insert(observers.begin(), &ends_);
    observers.push_back(&starts_);
  }

 private:
  struct Observer : RunObserver {
    explicit Observer(SteppedRun& run) : owner(run) {}
    std::uint64_t next_stop(const Run&, std::uint64_t tick) override { return tick; }
    bool watches_systems() const override { return true; }
    SteppedRun& owner;
  };

  struct Ends final : Observer {
    using Observer::Observer;
    void on_stop(const Run& run) override { owner.end_tick(run); }
    void enter_system(const Run& run, const StepName& name) override {
      if (name.kind != StepKind::create) owner.end_step(run);
    }
    void leave_system(const Run& run) override { owner.end_step(run); }
  };

  struct Starts final : Observer {
    using Observer::Observer;
    void on_stop(const Run& run) override {
      owner.gap_ = StepName::of(StepKind::tick);
      if (run.tick() < run.last_tick()) owner.start_step(run.tick() + 1, owner.gap_);
    }
    void enter_system(const Run& run, const StepName& name) override {
      owner.start_step(run.tick(), owner.open_.emplace_back(name));
    }
    void leave_system(const Run& run) override {
      std::vector<StepName>& open = owner.open_;
      if (open.back().is_system()) owner.gap_ = StepName::after(open.back());
      open.pop_back();
      owner.start_step(run.tick(), open.empty() ? owner.gap_ : open.back());
    }
  };

  void on_draw(const Draw& draw) override {
    stepper_.note(execution::NodeKind::draw, draw.stream_or_key, &draw.value, sizeof draw.value);
  }

  void start_step(std::uint64_t tick, const StepName& name) {
    change_.tick = tick;
    change_.step = {};
    name.text.copy(change_.step.data(), change_.step.size() - 1);
    is_recording_ = !order_.wants_history && tick == order_.tick &&
                    std::ranges::count(order_.steps, execution::hash_of_step(name.text)) > 0;
    if (is_recording_) stepper_.start_step();
  }

  void end_step(const Run& run) {
    stepper_.stop();
    if (std::exchange(is_recording_, false)) mark(run);
    if (!order_.wants_history) return;
    std::uint64_t value = 0;
    stepper_.peek(order_.watched, value);
    if (std::exchange(change_.value, value) == value && has_history_) return;
    has_history_ = true;
    if (write(history_, &change_, sizeof change_) != sizeof change_)
      throw DiskError("the temporary folder is full");
  }

  // A side that does not run the step, as one with no frames, still gives its values.
  void end_tick(const Run& run) {
    end_step(run);
    if (order_.wants_history || run.tick() != order_.tick) return;
    if (visits_ == 0) mark(run);
    // Now, while the game's memory and its plug-ins are still there to be listed.
    if (!stepper_.write_record(record_path_.c_str()))
      throw DiskError(formatted("{}: cannot be written", record_path_.string()));
  }

  void mark(const Run& run) {
    const WatchDraws unwatched(nullptr);
    ++visits_;
    stepper_.note(execution::NodeKind::visit, 0, &visits_, sizeof visits_);
    const execution::Location& watched = order_.watched;
    if (watched.size == 0) return mark_fields(run.instance(), order_, stepper_);
    if (std::uint64_t value = 0; stepper_.peek(watched, value)) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it was read from the game in an earlier run.
      stepper_.note(execution::NodeKind::mark, 0, reinterpret_cast<const void*>(watched.address),
                    static_cast<unsigned>(watched.size));
    }
  }

  const execution::Order order_;
  const execution::Stepper& stepper_;
  std::filesystem::path record_path_;
  int history_;
  Ends ends_{*this};
  Starts starts_{*this};
  WatchDraws watch_{this};
  std::vector<StepName> open_;
  StepName gap_ = StepName::of(StepKind::tick);  // The name of code outside any step.
  execution::Change change_;
  bool has_history_ = false;
  bool is_recording_ = false;
  std::uint64_t visits_ = 0;
};

}  // namespace

std::unique_ptr<Stepping> start_stepping(const std::filesystem::path& folder) {
  return std::make_unique<SteppedRun>(folder);
}

}  // namespace reprise

#else

namespace reprise {

std::unique_ptr<Stepping> start_stepping(const std::filesystem::path&) {
  throw Error("only a program for x86-64 Linux can be stepped");
}

}  // namespace reprise

#endif
