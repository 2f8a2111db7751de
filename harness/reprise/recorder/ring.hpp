// The recorder's memory. It listens to draws and systems, and hashes and copies the state at the
// end of a tick. Three rings, of states, of draws and of marks (where systems start and end,
// and the fields' hashes), each overwrite their oldest bytes.
#pragma once

#include <reprise/base/tape.hpp>
#include <reprise/formats/step_log.hpp>
#include <reprise/recorder.hpp>
#include <reprise/state/snapshot.hpp>

#include <atomic>
#include <deque>
#include <vector>

namespace reprise {

/// A game's recent ticks in fixed memory, and a few hashes from all its past. Nothing is formatted
/// until each_sample.
class Ring final : public DrawSink, public SystemObserver {
 public:
  /// Hashes the state as it stands after `first_tick`.
  Ring(const RecorderOptions& options, std::uint64_t first_tick,
       std::function<void(Visitor&)> state);
  ~Ring();
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  void begin_inputs();
  void begin_tick() {
    if (phase_ == Phase::inputs) leave_system();
    listen(Phase::tick);
  }
  /// Like hash_at, gives zero for a tick that is not hashed.
  Hash end_tick(std::uint64_t tick);

  void on_draw(const Draw& draw) override;
  void enter_system(std::string_view name) override;
  void leave_system() override;

  Hash hash_at(std::uint64_t tick) const;
  /// A large state passes through a nameless file in `folder`.
  void each_sample(const std::filesystem::path& folder,
                   FunctionRef<void(const Sample&)> emit) const;
  TraceEnd end_of_trace() const {
    return {.floats = hasher_.float_paths(), .keys = hasher_.key_paths()};
  }

 private:
  enum class Phase { between_ticks, inputs, tick };
  /// The hashes of fields come before the mark, or the end of the tick, that they belong to.
  enum class Mark : std::uint8_t { enter, leave, end_of_frames, field };

  struct Entry {
    Hash hash{};  ///< Zero if the tick was not hashed.
    Extent draws;
    Extent marks;
    std::optional<Extent> state;
  };

  // Not a WatchDraws, whose two atomic exchanges would cost more than all the rest of a tick.
  void listen(Phase phase) {
    if (std::exchange(phase_, phase) != Phase::between_ticks) return;
    DrawSink* const sink = detail::draw_sink->load(std::memory_order_relaxed);
    outer_sink_ = sink != this ? sink : nullptr;
    detail::draw_sink->store(this, std::memory_order_release);
    last_draw_kept_.store(UINT64_MAX, std::memory_order_relaxed);
    if (hashes_systems_ || draw_count_.load(std::memory_order_relaxed) !=
                               draws_before_tick_.load(std::memory_order_relaxed))
      mark(Mark::end_of_frames);
  }
  // It goes on listening between ticks, unless someone else was.
  void leave_tick() {
    last_draw_kept_.store(draw_count_.load(std::memory_order_relaxed) + draws_kept_between_ticks_,
                          std::memory_order_relaxed);
    if (std::exchange(phase_, Phase::between_ticks) == Phase::between_ticks) return;
    if (outer_sink_ != nullptr) detail::draw_sink->store(outer_sink_, std::memory_order_release);
  }

  void mark(Mark kind) noexcept;
  Hash hash_state(SnapshotWriter* snapshot = nullptr);
  void keep_state(std::uint64_t tick, Entry& entry);
  void remember(std::uint64_t tick, Hash hash);
  const Entry& entry_of(std::uint64_t tick) const;
  std::uint64_t oldest_tick() const;
  void read_marks(const Entry& entry, StepLog& steps, Sample& sample) const;

  std::function<void(Visitor&)> state_;
  Hasher hasher_;
  // Marks and states point into the hasher's paths. Each set is here with the last tick to use it.
  std::deque<std::pair<std::shared_ptr<detail::PathTree>, std::uint64_t>> paths_in_use_;
  // While the hash takes in this many bytes or more, the state is taken not to fit its tape.
  std::uint64_t too_many_bytes_ = UINT64_MAX;
  bool hashes_systems_;
  std::uint64_t hash_every_;
  std::uint64_t first_tick_;
  std::uint64_t last_tick_;
  std::uint64_t next_hashed_;

  Phase phase_ = Phase::between_ticks;
  DrawSink* outer_sink_ = nullptr;
  std::vector<Entry> entries_;
  std::size_t next_entry_ = 0;
  Tape states_;
  Tape marks_;
  std::uint64_t marks_before_tick_ = 0;
  std::size_t draw_slots_;  // A power of two.
  std::unique_ptr<Draw[]> draws_;
  std::atomic<std::uint64_t> draws_before_tick_ = 0;
  std::atomic<std::uint64_t> draw_count_ = 0;
  // A renderer's own generator must not push the ticks' draws out of the ring.
  std::size_t draws_kept_between_ticks_ = draw_slots_ / entries_.size() / 2;
  mutable std::atomic<std::uint64_t> last_draw_kept_ = 0;

  std::vector<std::pair<std::uint64_t, Hash>> history_;  // Of the ticks that its stride divides.
  std::uint64_t history_stride_;
  std::uint64_t next_remembered_;
};

}  // namespace reprise
