// Internal: decimal digits, eight at a time in one word. Numbers are most of a large save, and a
// loop over single digits mispredicts its end for nearly every one.
#pragma once

#include <reprise/base/compiler.hpp>

#include <fast_float/fast_float.h>
#include <boost/endian/conversion.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

namespace reprise::detail {

inline constexpr auto powers_of_ten = [] {
  std::array<std::uint64_t, 20> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

/// A 1 in each byte.
inline constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;

/// Eight letters, the first in the lowest byte.
REPRISE_ALWAYS_INLINE std::uint64_t load_letters(const char* at) {
  return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(at));
}
REPRISE_ALWAYS_INLINE void store_letters(char* at, std::uint64_t letters) {
  boost::endian::store_little_u64(reinterpret_cast<unsigned char*>(at), letters);
}

/// The letters of a number below 10^8, with leading zeros. It is split into halves, quarters and
/// digits, all the parts of each step at once.
REPRISE_ALWAYS_INLINE std::uint64_t eight_digits_of(std::uint64_t number) {
  const std::uint64_t fours = number / 10'000 | number % 10'000 << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x7f'0000'007f;
  const std::uint64_t twos = (fours - 100 * hundreds) << 16 | hundreds;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000f'000f'000f'000f;
  return ((twos - 10 * tens) << 8 | tens) | '0' * each_byte;
}

/// Passes over the digits at `at`, and appends them to `number`, which overflows past 19 of them.
/// It reads up to eight bytes beyond them.
REPRISE_ALWAYS_INLINE const char* append_digits(const char* at, std::uint64_t& number) {
  const auto joined = [](std::uint64_t digits) REPRISE_INLINE_LAMBDA {
    const std::uint64_t twos = (digits * (10 << 8 | 1) >> 8) & 0x00ff'00ff'00ff'00ff;
    const std::uint64_t fours = (twos * (100 << 16 | 1) >> 16) & 0x0000'ffff'0000'ffff;
    return fours * (std::uint64_t{10'000} << 32 | 1) >> 32;
  };
  for (;; at += 8) {
    const std::uint64_t digits = load_letters(at) ^ '0' * each_byte;
    const std::uint64_t above_nine = ((digits + 0x76 * each_byte) | digits) & 0x80 * each_byte;
    if (above_nine == 0) {
      number = number * powers_of_ten[8] + joined(digits);
      continue;
    }
    const int count = std::countr_zero(above_nine) / 8;
    number = number * powers_of_ten[count] + joined(digits << 8 << (56 - 8 * count));
    return at + count;
  }
}

/// The double nearest to `digits` times 10 to the `exponent`, whatever the rounding mode. In rare
/// cases it cannot tell, and only fast_float::from_chars on the text can.
REPRISE_ALWAYS_INLINE std::optional<double> nearest_double(bool is_negative, std::uint64_t digits,
                                                           std::int64_t exponent) {
  const auto parts = fast_float::compute_float<fast_float::binary_format<double>>(exponent, digits);
  if (parts.power2 < 0) return std::nullopt;
  return std::bit_cast<double>(std::uint64_t{is_negative} << 63 |
                               static_cast<std::uint64_t>(parts.power2) << 52 | parts.mantissa);
}

}  // namespace reprise::detail
