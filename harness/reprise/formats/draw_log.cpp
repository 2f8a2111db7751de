#include <reprise/formats/draw_log.hpp>

#include <reprise/base/rng.hpp>

#include <thread>
#include <utility>

// Where every library of the process sends its draws; see base/draw.hpp.
extern "C" {
REPRISE_EXPORTED reprise::detail::DrawSinkSlot reprise_draw_sink{nullptr};
}

namespace reprise {

void DrawHasher::add(const Draw& draw) {
  std::uint64_t position = 0;
  if (draw.call != DrawCall::keyed) {
    position = ++(draw.stream_or_key == 0 ? main_count_ : other_counts_[draw.stream_or_key]);
  }
  const std::uint64_t place = draw.stream_or_key * 0xd1342543de82ef95 + position + 1;
  sum_ += mix_bits(draw.value + mix_bits(place));
}

Hash DrawHasher::take() { return Hash{std::exchange(*this, {}).sum_}; }

// A draw holds this for a few nanoseconds, which a mutex would double.
class DrawLog::Lock {
 public:
  explicit Lock(DrawLog& log) : busy_(log.busy_) {
    while (busy_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  ~Lock() { busy_.clear(std::memory_order_release); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  std::atomic_flag& busy_;
};

void DrawLog::on_draw(const Draw& draw) {
  const Lock lock(*this);
  if (listing_) listed_.push_back(draw);
  if (in_frame_) return;
  uncredited_.store(uncredited_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  hasher_.add(draw);
}

void DrawLog::set_in_frame(bool in_frame) {
  const Lock lock(*this);
  in_frame_ = in_frame;
}

void DrawLog::set_listing(bool listing) {
  const Lock lock(*this);
  listing_ = listing;
}

void DrawLog::credit(std::string_view system) {
  if (uncredited_.load(std::memory_order_relaxed) == 0) return;
  const Lock lock(*this);
  auto count = counts_.find(system);
  if (count == counts_.end()) count = counts_.emplace(system, 0).first;
  count->second += uncredited_.load(std::memory_order_relaxed);
  uncredited_.store(0, std::memory_order_relaxed);
}

void DrawLog::take_step(Step& step) {
  const Lock lock(*this);
  DrawHasher hasher;
  DrawList& list = step.draws;
  std::map<std::tuple<std::uint32_t, DrawCall, std::string_view>, std::uint32_t> site_indices;
  for (const Draw& draw : listed_) {
    const auto [entry, is_new] = site_indices.try_emplace(
        {draw.site.line, draw.call, draw.site.file}, static_cast<std::uint32_t>(list.sites.size()));
    if (is_new) list.sites.push_back({draw.site.file, draw.site.line, draw.call});
    list.site.push_back(entry->second);
    list.stream.push_back(draw.stream_or_key);
    list.value.push_back(draw.value);
    if (!in_frame_) hasher.add(draw);
  }
  step.draw_hash = hasher.take();
  listed_.clear();
}

void DrawLog::take_interval(Sample& sample) {
  const Lock lock(*this);
  sample.draws = {counts_.begin(), counts_.end()};
  sample.draw_hash = hasher_.take();
  counts_.clear();
}

}  // namespace reprise
