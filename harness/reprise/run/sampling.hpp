// Which ticks of a run are sampled, and which are only hashed. By default that is all the others.
// Where it would hash too many bytes, the ticks are thinned: one is picked from each block of 2, 4,
// 8, ... by the seed, so that the picks follow no rhythm of the game's. Goldens depend on this
// rule.
#pragma once

#include <reprise/run/request.hpp>

#include <cstdint>
#include <optional>

namespace reprise {

/// The bound on what one replay hashes between its samples.
inline constexpr std::uint64_t most_bytes_hashed = std::uint64_t{32} << 30;

class Sampling {
 public:
  /// Throws Error if the request starts after it ends.
  Sampling(const TraceRequest& request, const Replay& replay, std::uint64_t first_tick);

  std::uint64_t from() const { return sampled_.first(); }
  const Checkpoints& sampled() const { return sampled_; }
  /// The first tick from this one on that is sampled or hashed.
  std::uint64_t next_from(std::uint64_t tick) const;

  /// Call it after each hash. The size of the state decides how thin the next ticks are.
  void note_hash(std::uint64_t tick, std::uint64_t bytes);
  bool has_thinned() const { return has_thinned_; }

 private:
  std::uint64_t pick_in_block(std::uint64_t block) const;

  Checkpoints sampled_;
  std::optional<Ranges> hashed_;
  std::uint64_t seed_;
  std::uint64_t bytes_per_tick_;  // The whole log's, so that every request picks the same ticks.
  std::uint64_t last_hashed_ = never;
  unsigned block_bits_ = 0;
  bool has_thinned_ = false;
};

/// The ticks that a request samples, on a run of these ticks.
Checkpoints sampled_ticks(const TraceRequest& request, std::uint64_t first_tick,
                          std::uint64_t last_tick);

}  // namespace reprise
