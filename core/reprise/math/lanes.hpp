// Four doubles at a time, with the same bits on every target: each lane is plain IEEE arithmetic,
// and folds have one fixed order. For sources built with reprise::strict_fp, not for public
// headers. Use it inside run_vectorized() to get AVX2 where there is one.
#pragma once

#include <reprise/base/compiler.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace reprise {

inline constexpr std::size_t lane_count = 4;

/// The least multiple of four that holds `count`.
constexpr std::size_t padded_to_lanes(std::size_t count) {
  return (count + lane_count - 1) / lane_count * lane_count;
}

namespace detail {
#ifdef REPRISE_HAS_VECTOR_TYPES
using LaneReals = double REPRISE_VECTOR_BYTES(32);
using LaneWords = std::int64_t REPRISE_VECTOR_BYTES(32);
#define REPRISE_EACH_LANE(a, op, b) ((a)op(b))
#define REPRISE_TEST_LANES(a, op, b) reinterpret_cast<detail::LaneWords>((a)op(b))
#define REPRISE_CAST_LANES(To, from) reinterpret_cast<detail::To>(from)
#else
using LaneReals = std::array<double, lane_count>;
using LaneWords = std::array<std::int64_t, lane_count>;
#define REPRISE_EACH_LANE(a, op, b) \
  {(a)[0] op(b)[0], (a)[1] op(b)[1], (a)[2] op(b)[2], (a)[3] op(b)[3]}
#define REPRISE_TEST_LANES(a, op, b)                                             \
  {(a)[0] op(b)[0] ? -1 : 0, (a)[1] op(b)[1] ? -1 : 0, (a)[2] op(b)[2] ? -1 : 0, \
   (a)[3] op(b)[3] ? -1 : 0}
#define REPRISE_CAST_LANES(To, from) std::bit_cast<detail::To>(from)
#endif
}  // namespace detail

/// Four words. As the outcome of a comparison, each has all its bits set or none.
struct alignas(32) LaneMask {
  detail::LaneWords words{};

  REPRISE_ALWAYS_INLINE bool operator[](std::size_t lane) const { return words[lane] != 0; }
};

/// Starts at zero. A double converts to four copies of itself.
struct alignas(32) Lanes {
  detail::LaneReals reals{};

  Lanes() = default;
  REPRISE_ALWAYS_INLINE Lanes(double all) {
    // From doubles, g++ 12 makes this two instructions.
    const auto bits = std::bit_cast<std::int64_t>(all);
    const detail::LaneWords words{bits, bits, bits, bits};
    reals = REPRISE_CAST_LANES(LaneReals, words);
  }
  REPRISE_ALWAYS_INLINE Lanes(double a, double b, double c, double d) : reals{a, b, c, d} {}
  REPRISE_ALWAYS_INLINE explicit Lanes(const detail::LaneReals& raw) : reals(raw) {}

  /// Neither needs an aligned address.
  REPRISE_ALWAYS_INLINE static Lanes load(const double* from) {
    detail::LaneReals raw;
    std::memcpy(&raw, from, sizeof raw);
    return Lanes(raw);
  }
  REPRISE_ALWAYS_INLINE void store(double* to) const {
    const detail::LaneReals raw = reals;
    std::memcpy(to, &raw, sizeof raw);
  }

  REPRISE_ALWAYS_INLINE double operator[](std::size_t lane) const { return reals[lane]; }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REPRISE_LANE_ARITHMETIC(op)                                         \
  REPRISE_ALWAYS_INLINE Lanes operator op(const Lanes& a, const Lanes& b) { \
    const detail::LaneReals raw = REPRISE_EACH_LANE(a.reals, op, b.reals);  \
    return Lanes(raw);                                                      \
  }                                                                         \
  REPRISE_ALWAYS_INLINE Lanes& operator op##=(Lanes & a, const Lanes & b) { \
    a.reals = (a op b).reals;                                               \
    return a;                                                               \
  }
#define REPRISE_LANE_COMPARISON(op)                                            \
  REPRISE_ALWAYS_INLINE LaneMask operator op(const Lanes& a, const Lanes& b) { \
    return {REPRISE_TEST_LANES(a.reals, op, b.reals)};                         \
  }
#define REPRISE_LANE_LOGIC(op)                                                       \
  REPRISE_ALWAYS_INLINE LaneMask operator op(const LaneMask& a, const LaneMask& b) { \
    return {REPRISE_EACH_LANE(a.words, op, b.words)};                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
REPRISE_LANE_ARITHMETIC(+) REPRISE_LANE_ARITHMETIC(-)
REPRISE_LANE_ARITHMETIC(*) REPRISE_LANE_ARITHMETIC(/)
REPRISE_LANE_COMPARISON(<) REPRISE_LANE_COMPARISON(<=) REPRISE_LANE_COMPARISON(==)
REPRISE_LANE_COMPARISON(>) REPRISE_LANE_COMPARISON(>=) REPRISE_LANE_COMPARISON(!=)
REPRISE_LANE_LOGIC(&) REPRISE_LANE_LOGIC(|) REPRISE_LANE_LOGIC(^) REPRISE_LANE_LOGIC(+)

/// The raw bits, to test for sameness or to mask.
REPRISE_ALWAYS_INLINE LaneMask bits_of(const Lanes& a) {
  return {REPRISE_CAST_LANES(LaneWords, a.reals)};
}
// clang-format on

REPRISE_ALWAYS_INLINE Lanes from_bits(const LaneMask& a) {
  return Lanes(REPRISE_CAST_LANES(LaneReals, a.words));
}

REPRISE_ALWAYS_INLINE LaneMask operator~(const LaneMask& a) {
  return a ^ LaneMask { detail::LaneWords{-1, -1, -1, -1} };
}

/// Lanes of `a` are numbered 0 to 3, and those of `b` 4 to 7.
template <int First, int Second, int Third, int Fourth>
REPRISE_ALWAYS_INLINE Lanes shuffle(const Lanes& a, const Lanes& b) {
#ifdef REPRISE_HAS_VECTOR_TYPES
  return Lanes(REPRISE_SHUFFLE_VECTORS(a.reals, b.reals, First, Second, Third, Fourth));
#else
  const auto pick = [&](std::size_t lane) { return (lane < lane_count ? a : b)[lane % 4]; };
  return {pick(First), pick(Second), pick(Third), pick(Fourth)};
#endif
}

REPRISE_ALWAYS_INLINE bool any(const LaneMask& mask) {
  const Lanes all = from_bits(mask);
  const LaneMask half = mask | bits_of(shuffle<2, 3, 0, 1>(all, all));
  return (half.words[0] | half.words[1]) != 0;
}

REPRISE_ALWAYS_INLINE Lanes select(const LaneMask& mask, const Lanes& yes, const Lanes& no) {
  return from_bits((mask & bits_of(yes)) | (~mask & bits_of(no)));
}

REPRISE_ALWAYS_INLINE Lanes operator-(const Lanes& a) {
  return from_bits(bits_of(a) ^ bits_of(-0.0));
}
REPRISE_ALWAYS_INLINE Lanes abs(const Lanes& a) { return from_bits(bits_of(a) & ~bits_of(-0.0)); }

/// As std::min and std::max: `a` where the two are equal or either is a NaN.
REPRISE_ALWAYS_INLINE Lanes min(const Lanes& a, const Lanes& b) {
#ifdef REPRISE_HAS_VECTOR_TYPES
  return Lanes(b.reals < a.reals ? b.reals : a.reals);
#else
  return select(b < a, b, a);
#endif
}
REPRISE_ALWAYS_INLINE Lanes max(const Lanes& a, const Lanes& b) {
#ifdef REPRISE_HAS_VECTOR_TYPES
  return Lanes(a.reals < b.reals ? b.reals : a.reals);
#else
  return select(a < b, b, a);
#endif
}

REPRISE_ALWAYS_INLINE double fold_sum(const Lanes& a) { return (a[0] + a[2]) + (a[1] + a[3]); }

/// Swaps the rows and the columns of a 4 by 4 block.
REPRISE_ALWAYS_INLINE void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
  const Lanes even_ab = shuffle<0, 4, 2, 6>(a, b);
  const Lanes odd_ab = shuffle<1, 5, 3, 7>(a, b);
  const Lanes even_cd = shuffle<0, 4, 2, 6>(c, d);
  const Lanes odd_cd = shuffle<1, 5, 3, 7>(c, d);
  a = shuffle<0, 1, 4, 5>(even_ab, even_cd);
  b = shuffle<0, 1, 4, 5>(odd_ab, odd_cd);
  c = shuffle<2, 3, 6, 7>(even_ab, even_cd);
  d = shuffle<2, 3, 6, 7>(odd_ab, odd_cd);
}

#ifdef REPRISE_HAS_AVX2_PATH
namespace detail {
template <class Kernel, class... Arguments>
REPRISE_AVX2_NOINLINE void run_on_wide_lanes(Arguments... arguments) {
  Kernel{}(arguments...);
}
template <class Kernel, class... Arguments>
REPRISE_NOINLINE void run_on_narrow_lanes(Arguments... arguments) {
  Kernel{}(arguments...);
}
}  // namespace detail
#endif

/// run_vectorized for a kernel of a few nanoseconds. It captures nothing, so its arguments stay in
/// registers and the choice of path is one jump.
template <class Kernel, class... Arguments>
REPRISE_ALWAYS_INLINE void run_on_lanes(Kernel /*kernel*/, Arguments... arguments) {
#ifdef REPRISE_HAS_AVX2_PATH
  if (REPRISE_CPU_HAS_AVX2()) return detail::run_on_wide_lanes<Kernel>(arguments...);
  detail::run_on_narrow_lanes<Kernel>(arguments...);
#else
  Kernel{}(arguments...);
#endif
}

}  // namespace reprise

#undef REPRISE_EACH_LANE
#undef REPRISE_TEST_LANES
#undef REPRISE_CAST_LANES
#undef REPRISE_LANE_ARITHMETIC
#undef REPRISE_LANE_COMPARISON
#undef REPRISE_LANE_LOGIC
