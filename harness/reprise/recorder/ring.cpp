#include <reprise/recorder/ring.hpp>

#include <reprise/state/to_json.hpp>

#include <bit>

namespace reprise {
namespace {

constexpr std::size_t most_remembered = 256;

// Draws and marks get an eighth of the bytes each, and states the rest.
std::size_t eighth_of(const RecorderOptions& options) {
  return std::max<std::size_t>(options.ring_bytes / 8, sizeof(Draw));
}

std::uint64_t multiple_after(std::uint64_t tick, std::uint64_t stride) {
  return (tick / stride + 1) * stride;
}

}  // namespace

Ring::Ring(const RecorderOptions& options, std::uint64_t first_tick,
           std::function<void(Visitor&)> state)
    : state_(std::move(state)),
      hashes_systems_(options.hash_systems),
      hash_every_(hashes_systems_ ? 1 : std::max<std::uint64_t>(options.hash_every, 1)),
      first_tick_(first_tick),
      last_tick_(first_tick),
      next_hashed_(first_tick),
      entries_(std::max<std::size_t>(options.ring_ticks, 1)),
      states_(6 * eighth_of(options)),
      marks_(eighth_of(options)),
      draw_slots_(std::bit_floor(eighth_of(options) / sizeof(Draw))),
      draws_(new Draw[draw_slots_]),
      history_stride_(hash_every_),
      next_remembered_(multiple_after(first_tick + hash_every_ - 1, hash_every_) - hash_every_) {
  history_.reserve(most_remembered);
  end_tick(first_tick);
  next_hashed_ = multiple_after(first_tick, hash_every_);
}

Ring::~Ring() {
  leave_tick();
  DrawSink* own = this;
  detail::draw_sink->compare_exchange_strong(own, nullptr);
}

void Ring::begin_inputs() {
  if (phase_ != Phase::between_ticks) return;
  listen(Phase::inputs);
  enter_system(step_name::inputs);
}

Hash Ring::end_tick(std::uint64_t tick) {
  if (phase_ == Phase::inputs) leave_system();
  leave_tick();
  last_tick_ = tick;
  Entry& entry = entries_[next_entry_];
  if (++next_entry_ == entries_.size()) next_entry_ = 0;
  const std::uint64_t draws = draw_count_.load(std::memory_order_relaxed);
  entry.hash = {};
  entry.draws = {draws_before_tick_.load(std::memory_order_relaxed), draws};
  draws_before_tick_.store(draws, std::memory_order_relaxed);
  entry.marks = {marks_before_tick_, marks_before_tick_};  // In case the game's visit throws.
  if (tick == next_hashed_) keep_state(tick, entry);
  entry.marks.end = marks_before_tick_ = marks_.position();
  return entry.hash;
}

void Ring::keep_state(std::uint64_t tick, Entry& entry) {
  next_hashed_ += hash_every_;
  SnapshotWriter snapshot(states_);
  const bool may_fit = hasher_.bytes_hashed() < too_many_bytes_;
  entry.hash = hash_state(may_fit ? &snapshot : nullptr);
  entry.state = may_fit ? snapshot.extent() : std::nullopt;
  // Each try costs time and overwrites older states, so the next waits for the state to shrink.
  if (may_fit && !entry.state)
    too_many_bytes_ = hasher_.bytes_hashed() - hasher_.bytes_hashed() / 8;
  if (tick == next_remembered_) remember(tick, entry.hash);
}

Hash Ring::hash_state(SnapshotWriter* snapshot) {
  const Hash hash = snapshot != nullptr ? hasher_.hash(state_, *snapshot) : hasher_.hash(state_);
  if (paths_in_use_.empty() || paths_in_use_.back().first != hasher_.paths()) {
    while (!paths_in_use_.empty() && paths_in_use_.front().second < oldest_tick()) {
      paths_in_use_.pop_front();
    }
    paths_in_use_.emplace_back(hasher_.paths(), 0);
  }
  paths_in_use_.back().second = last_tick_ + 1;  // A system's hash comes before its tick has ended.
  hasher_.each_field(
      [&](const FieldPath& path, Hash field) { marks_.put(Mark::field, &path, field); });
  return hash;
}

// When the history is full, every other hash goes. So peers keep the same ticks.
void Ring::remember(std::uint64_t tick, Hash hash) {
  history_.emplace_back(tick, hash);
  if (history_.size() == most_remembered) {
    history_stride_ *= 2;
    std::erase_if(history_, [&](const auto& kept) { return kept.first % history_stride_ != 0; });
  }
  next_remembered_ = multiple_after(tick, history_stride_);
}

void Ring::on_draw(const Draw& draw) {
  if (draw_count_.load(std::memory_order_relaxed) >=
      last_draw_kept_.load(std::memory_order_relaxed))
    return;
  const std::uint64_t index = draw_count_.fetch_add(1, std::memory_order_relaxed);
  // A tick that overflows the ring is lost anyway, and this way no two threads share a slot.
  if (index - draws_before_tick_.load(std::memory_order_relaxed) >= draw_slots_) return;
  draws_[static_cast<std::size_t>(index) & (draw_slots_ - 1)] = draw;
}

void Ring::enter_system(std::string_view name) {
  mark(Mark::enter);
  marks_.put_text(name);
}

void Ring::leave_system() { mark(Mark::leave); }

void Ring::mark(Mark kind) noexcept {
  try {
    if (hashes_systems_) hash_state();
  } catch (...) {  // NOLINT(bugprone-empty-catch): end_tick hashes too, and reports it.
  }
  marks_.put(kind, draw_count_.load(std::memory_order_relaxed));
}

const Ring::Entry& Ring::entry_of(std::uint64_t tick) const {
  return entries_[static_cast<std::size_t>((tick - first_tick_) % entries_.size())];
}

std::uint64_t Ring::oldest_tick() const {
  return last_tick_ - std::min<std::uint64_t>(last_tick_ - first_tick_, entries_.size() - 1);
}

Hash Ring::hash_at(std::uint64_t tick) const {
  return tick < oldest_tick() || tick > last_tick_ ? Hash{} : entry_of(tick).hash;
}

void Ring::each_sample(const std::filesystem::path& folder,
                       FunctionRef<void(const Sample&)> emit) const {
  // A renderer's thread must not write over the draws that are being read.
  if (phase_ == Phase::between_ticks) last_draw_kept_ = 0;
  for (const auto& [tick, hash] : history_) {
    if (tick < oldest_tick()) emit({.tick = tick, .since = tick, .hash = hash});
  }
  StepLog steps;
  bool knows_tick_before = false;
  for (std::uint64_t tick = oldest_tick(); tick <= last_tick_; ++tick) {
    const Entry& entry = entry_of(tick);
    Sample sample{.tick = tick, .since = knows_tick_before ? tick - 1 : tick, .hash = entry.hash};
    read_marks(entry, steps, sample);
    knows_tick_before = !hashes_systems_ || !sample.fields.empty();
    if (entry.hash != Hash{} && entry.state) {
      if (const std::optional<std::string> bytes = states_.read(*entry.state)) {
        sample.state = text_of([&](JsonSink& out) { send_snapshot(*bytes, out); }, folder);
      }
    }
    emit(sample);
  }
}

// Gives the sample its fields, and its steps unless it is to have none or they were overwritten.
void Ring::read_marks(const Entry& entry, StepLog& steps, Sample& sample) const {
  const std::optional<std::string> bytes = marks_.read(entry.marks);
  if (!bytes || draw_count_.load() - entry.draws.begin > draw_slots_) sample.since = sample.tick;
  if (!bytes) return;
  DrawLog draws;
  draws.set_listing(true);
  FieldHashes fields;
  std::uint64_t next_draw = entry.draws.begin;
  std::vector<std::string_view> open{step_name::tick};
  const auto end_step = [&](std::uint64_t draws_end, bool is_gap) {
    if (sample.since == sample.tick) return;
    for (; next_draw < draws_end; ++next_draw) {
      draws.on_draw(draws_[static_cast<std::size_t>(next_draw) & (draw_slots_ - 1)]);
    }
    draws.credit(open.back());
    const StepName name = StepName::parse(open.back());
    Step step = steps.end_step(is_gap ? steps.name_of_gap(name) : name, draws,
                               hashes_systems_ ? fields : FieldHashes{});
    if (!is_gap || !is_idle(step)) sample.steps.push_back(std::move(step));
  };
  for (TapeReader tape(*bytes); !tape.at_end();) {
    const auto kind = tape.get<Mark>();
    if (kind == Mark::field) {
      const FieldPath& path = *tape.get<const FieldPath*>();
      fields[path] = tape.get<Hash>();
      continue;
    }
    const bool ends_frames = kind == Mark::end_of_frames;
    if (ends_frames) open.push_back(step_name::frame);
    draws.set_in_frame(ends_frames);
    end_step(tape.get<std::uint64_t>(), kind != Mark::leave);
    draws.set_in_frame(false);
    fields.clear();
    if (kind == Mark::enter) open.push_back(tape.get_text());
    if (kind != Mark::enter && open.size() > 1) open.pop_back();
  }
  end_step(entry.draws.end, true);
  draws.take_interval(sample);
  sample.fields = FieldTable(fields);
  steps.start_tick(hashes_systems_ ? fields : FieldHashes{});
}

}  // namespace reprise
