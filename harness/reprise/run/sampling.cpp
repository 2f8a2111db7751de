#include <reprise/run/sampling.hpp>

#include <reprise/base/format.hpp>

#include <algorithm>
#include <bit>

namespace reprise {

Checkpoints sampled_ticks(const TraceRequest& request, std::uint64_t first_tick,
                          std::uint64_t last_tick) {
  const std::uint64_t from = std::max(first_tick, request.from.value_or(0));
  const std::uint64_t until = request.until.value_or(last_tick);
  if (from > until) throw Error(formatted("--from {} is after the last tick, {}", from, until));
  const auto* checkpoints = std::get_if<AtCheckpoints>(&request.sampling);
  if (checkpoints == nullptr) return Checkpoints::every(1, from, until);
  if (checkpoints->stride) return Checkpoints::every(*checkpoints->stride, from, until);
  return {from, until, checkpoints->count.value_or(Checkpoints::usual_count)};
}

Sampling::Sampling(const TraceRequest& request, const Replay& replay, std::uint64_t first_tick)
    : sampled_(sampled_ticks(request, first_tick, replay.last_tick)),
      hashed_(request.hash_ticks),
      seed_(mix_bits(replay.seed)),
      bytes_per_tick_(most_bytes_hashed /
                      std::max<std::uint64_t>(replay.last_tick - replay.first_tick(), 1)) {}

std::uint64_t Sampling::next_from(std::uint64_t tick) const {
  if (tick == last_hashed_) return tick;
  const std::uint64_t sample = sampled_.next_from(tick);
  tick = std::max(tick, from());
  if (hashed_) return std::min(sample, hashed_->next_from(tick));
  const std::uint64_t pick = pick_in_block(tick >> block_bits_);
  return std::min(sample, pick >= tick ? pick : pick_in_block((tick >> block_bits_) + 1));
}

std::uint64_t Sampling::pick_in_block(std::uint64_t block) const {
  const std::uint64_t size = std::uint64_t{1} << block_bits_;
  return block * size + (mix_bits(seed_ + block) & (size - 1));
}

void Sampling::note_hash(std::uint64_t tick, std::uint64_t bytes) {
  constexpr std::uint64_t least_cost = 4096;  // A stop takes about as long as hashing this.
  has_thinned_ |= !hashed_ && last_hashed_ != never && tick > last_hashed_ + 1;
  last_hashed_ = tick;
  const std::uint64_t times_over = (std::max(bytes, least_cost) - 1) / bytes_per_tick_;
  block_bits_ = static_cast<unsigned>(std::bit_width(times_over));
}

}  // namespace reprise
