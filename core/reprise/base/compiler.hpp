// Every compiler extension that Reprise uses stands behind this header.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && !defined(__clang__)
#define REPRISE_ALWAYS_INLINE __forceinline
#define REPRISE_INLINE_LAMBDA [[msvc::forceinline]]
#define REPRISE_NOINLINE __declspec(noinline)
#define REPRISE_SIGNATURE __FUNCSIG__
#define REPRISE_UNROLL
#else
#define REPRISE_ALWAYS_INLINE inline __attribute__((always_inline))
#define REPRISE_INLINE_LAMBDA __attribute__((always_inline))
#define REPRISE_NOINLINE __attribute__((noinline))
#define REPRISE_SIGNATURE __PRETTY_FUNCTION__
#define REPRISE_UNROLL _Pragma("GCC unroll 8")
#define REPRISE_HAS_VECTOR_TYPES 1
#endif

#define REPRISE_RESTRICT __restrict

// VISIBLE overrides -fvisibility=hidden. EXPORTED lets a library look a name up in the program.
#ifdef _WIN32
#define REPRISE_VISIBLE
#define REPRISE_EXPORTED __declspec(dllexport)
#else
#define REPRISE_VISIBLE __attribute__((visibility("default")))
#define REPRISE_EXPORTED REPRISE_VISIBLE
#endif

// clang 14 has no std::source_location; these builtins work in gcc, clang and MSVC.
#define REPRISE_CALLER_FILE __builtin_FILE()
#define REPRISE_CALLER_LINE __builtin_LINE()

#if defined(__x86_64__) && defined(REPRISE_HAS_VECTOR_TYPES) && !defined(REPRISE_NO_AVX2)
#define REPRISE_HAS_AVX2_PATH 1
#endif

namespace reprise {

/// The upper 64 bits of the 128-bit product.
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(a) * b) >> 64);
#else
  constexpr std::uint64_t low = 0xffffffff;
  const std::uint64_t middle = (a >> 32) * (b & low) + (((a & low) * (b & low)) >> 32);
  const std::uint64_t carry = ((middle & low) + (a & low) * (b >> 32)) >> 32;
  return (a >> 32) * (b >> 32) + (middle >> 32) + carry;
#endif
}

/// Starts to bring these bytes into the cache.
REPRISE_ALWAYS_INLINE void prefetch([[maybe_unused]] const std::byte* first,
                                    [[maybe_unused]] std::size_t size) {
#ifdef REPRISE_HAS_VECTOR_TYPES
  for (std::size_t at = 0; at < size; at += 64) __builtin_prefetch(first + at);
#endif
}

/// The processor's correctly rounded square root. MinGW's library function is not.
REPRISE_ALWAYS_INLINE double exact_sqrt(double x) {
#ifdef REPRISE_HAS_VECTOR_TYPES
  return __builtin_sqrt(x);
#else
  return std::sqrt(x);
#endif
}

#ifdef REPRISE_HAS_AVX2_PATH
namespace detail {
template <class Kernel>
__attribute__((target("avx2"))) decltype(auto) run_with_avx2(Kernel& kernel) {
  return kernel();
}
}  // namespace detail
#endif

/// Runs a kernel compiled for AVX2 where the processor has it, and for the baseline elsewhere.
/// Mark the lambda REPRISE_INLINE_LAMBDA and what it calls REPRISE_ALWAYS_INLINE, so that its one
/// body is compiled both ways. FMA stays off, so both give the same bits.
template <class Kernel>
REPRISE_ALWAYS_INLINE decltype(auto) run_vectorized(Kernel&& kernel) {
#ifdef REPRISE_HAS_AVX2_PATH
  if (__builtin_cpu_supports("avx2")) return detail::run_with_avx2(kernel);
#endif
  return kernel();
}

}  // namespace reprise

// What lanes.hpp is made of, where REPRISE_HAS_VECTOR_TYPES or REPRISE_HAS_AVX2_PATH is defined.
#define REPRISE_VECTOR_BYTES(bytes) __attribute__((vector_size(bytes)))
#define REPRISE_SHUFFLE_VECTORS __builtin_shufflevector
#define REPRISE_AVX2_NOINLINE __attribute__((target("avx2"), noinline))
#define REPRISE_CPU_HAS_AVX2() __builtin_cpu_supports("avx2")
