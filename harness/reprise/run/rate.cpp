#include <reprise/run/rate.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/rng.hpp>
#include <reprise/base/text.hpp>

#include <charconv>

namespace reprise {
namespace {

constexpr std::uint64_t most_frames_per_tick = 100'000;

std::uint64_t jitter_bits(std::uint64_t tick) { return mix_bits(tick + 0x6a09e667f3bcc909); }

// Three ticks in four have none, and the others one to three.
std::uint64_t jitter_frames(std::uint64_t tick) {
  const std::uint64_t roll = jitter_bits(tick) % 12;
  return roll < 3 ? roll + 1 : 0;
}

}  // namespace

Rate Rate::parse(std::string_view text) {
  Rate rate;
  rate.jitters_ = text == "jitter";
  if (rate.jitters_) return rate;
  const bool is_fraction = text.starts_with("1/");
  std::uint64_t& count = is_fraction ? rate.frames_ : rate.ticks_;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + (is_fraction ? 2 : 0), end, count);
  if (result.ec != std::errc{} || result.ptr != end || count == 0 || rate.ticks_ > limits::ticks ||
      rate.frames_ > most_frames_per_tick) {
    throw Error(formatted("expected a step rate such as 7, 1/60 (down to 1/{}) or jitter, found {}",
                          most_frames_per_tick, in_quotes(text)));
  }
  return rate;
}

std::uint64_t Rate::next_frame_from(std::uint64_t tick) const {
  if (!jitters_) return (tick + ticks_ - 1) / ticks_ * ticks_;
  while (jitter_frames(tick) == 0) ++tick;
  return tick;
}

void Rate::each_frame_after(std::uint64_t tick, FunctionRef<void(double)> frame) const {
  const std::uint64_t frames = jitters_ ? jitter_frames(tick) : frames_;
  const std::uint64_t offset = jitters_ ? jitter_bits(tick) >> 48 : 0;
  for (std::uint64_t i = 0; i < frames; ++i) {
    frame(static_cast<double>((i << 16) + offset) / static_cast<double>(frames << 16));
  }
}

std::string to_string(const Rate& rate) {
  if (rate.jitters_) return "jitter";
  return rate.frames_ > 1 ? formatted("1/{}", rate.frames_) : std::to_string(rate.ticks_);
}

}  // namespace reprise
