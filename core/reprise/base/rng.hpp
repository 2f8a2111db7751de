#pragma once

#include <reprise/base/compiler.hpp>
#include <reprise/base/draw.hpp>

#include <boost/describe/class.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

namespace reprise {

/// SplitMix64's output function: a bijection that spreads every bit over all the others.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Blackman and Vigna's xoshiro256** 1.0, seeded through SplitMix64. Every call takes exactly one
/// number from the stream, and reports its caller's file and line to whoever is tracing.
class Rng {
 public:
  using Words = std::array<std::uint64_t, 4>;

  constexpr Rng() : Rng(0) {}
  constexpr explicit Rng(std::uint64_t seed) {
    for (std::uint64_t& word : words) word = mix_bits(seed += 0x9e3779b97f4a7c15);
  }
  static constexpr Rng from_words(const Words& saved) {
    Rng rng;
    rng.words = saved;
    return rng;
  }

  /// 64 random bits.
  std::uint64_t next(Site site = Site::here()) { return draw(DrawCall::next, site); }

  /// Uniform in [0, 1), on 53 bits.
  double unit(Site site = Site::here()) { return to_unit(draw(DrawCall::unit, site)); }

  /// In [0, bound), or 0 if that is empty. The bias is under bound / 2^64.
  template <std::integral Integer>
  Integer below(Integer bound, Site site = Site::here()) {
    const std::uint64_t bits = draw(DrawCall::below, site);
    if (bound <= 0) return 0;
    return static_cast<Integer>(multiply_high(bits, static_cast<std::uint64_t>(bound)));
  }

  /// True with the given probability.
  bool chance(double probability, Site site = Site::here()) {
    return to_unit(draw(DrawCall::chance, site)) < probability;
  }

  friend bool operator==(const Rng&, const Rng&) = default;

 private:
  // The product is exact, so a caller's compiler may fuse it without changing a bit.
  static double to_unit(std::uint64_t bits) {
    return static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
  }

  REPRISE_ALWAYS_INLINE std::uint64_t draw(DrawCall call, Site site) {
    const std::uint64_t bits = std::rotl(words[1] * 5, 7) * 9;
    const std::uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = std::rotl(words[3], 45);
    detail::report(bits, 0, call, site);
    return bits;
  }

  Words words{};  // No trailing underscore: the name appears in saves and reports.

  BOOST_DESCRIBE_CLASS(Rng, (), (), (), (words))
};

}  // namespace reprise
