// fmt finds the shortest digits. They are laid out here as fmt's "{}" lays out a double, in half
// its time, which is most of the time that a large save takes.
#define FMT_HEADER_ONLY
#include <reprise/base/format.hpp>
#include <reprise/base/number_text.hpp>

#include <reprise/base/compiler.hpp>
#include <reprise/base/real_bits.hpp>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <boost/endian/conversion.hpp>

#include <charconv>
#include <cstring>

namespace reprise {
namespace {

// Splits the number into halves, quarters and digits, all the parts of each step in one word.
REPRISE_ALWAYS_INLINE void write_eight_digits(char* out, std::uint64_t number) {
  const std::uint64_t fours = number / 10'000 | number % 10'000 << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x7f'0000'007f;
  const std::uint64_t twos = (fours - 100 * hundreds) << 16 | hundreds;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000f'000f'000f'000f;
  const std::uint64_t digits = (twos - 10 * tens) << 8 | tens;
  const std::uint64_t letters = boost::endian::native_to_little(digits | 0x3030'3030'3030'3030);
  std::memcpy(out, &letters, sizeof letters);
}

/// A number below 10^17 as text. Each copy from it may take 24 bytes, whatever is left of them.
class Digits {
 public:
  REPRISE_ALWAYS_INLINE explicit Digits(std::uint64_t number)
      : count_(fmt::detail::count_digits(number)) {
    constexpr std::uint64_t eight_digits = 100'000'000;
    const std::uint64_t high = number / eight_digits;
    text_[0] = static_cast<char>('0' + high / eight_digits);
    write_eight_digits(&text_[1], high % eight_digits);
    write_eight_digits(&text_[9], number % eight_digits);
  }

  int count() const { return count_; }

  /// Writes the digits from number `first` on, and gives their end.
  char* copy_from(int first, char* out) const {
    std::memcpy(out, text_.data() + (17 - count_ + first), 24);
    return out + (count_ - first);
  }

 private:
  int count_;
  std::array<char, 17 + 24> text_{};
};

char* write_exponent(char* out, int exponent) {
  *out++ = 'e';
  *out++ = exponent < 0 ? '-' : '+';
  if (std::abs(exponent) < 10) *out++ = '0';
  return std::to_chars(out, out + 3, std::abs(exponent)).ptr;
}

// The number is told by its bits, since a game may have the processor take subnormals for zero.
template <class Real>
REPRISE_ALWAYS_INLINE char* write_finite(char* out, Real number) {
  const auto bits = std::bit_cast<typename RealBits<Real>::Word>(number);
  *out = '-';
  out += (bits & RealBits<Real>::sign) != 0 ? 1 : 0;
  const auto decimal = fmt::detail::dragonbox::to_decimal(number);
  const Digits digits(decimal.significand);
  const int before_point = digits.count() + decimal.exponent;
  if (before_point < -3 || before_point > 16) {
    digits.copy_from(0, out++);
    *out = '.';
    if (digits.count() > 1) out = digits.copy_from(1, out + 1);
    return write_exponent(out, before_point - 1);
  }
  if (before_point <= 0) {
    std::memcpy(out, "0.000", 6);
    return digits.copy_from(0, out + 2 - before_point);
  }
  char* end = digits.copy_from(0, out);
  if (decimal.exponent >= 0) {
    std::memset(end, '0', 16);
    return end + decimal.exponent;
  }
  out[before_point] = '.';
  return digits.copy_from(before_point, out + before_point + 1);
}

}  // namespace

char* write_number(char* out, double number) {
  using Bits = RealBits<double>;
  const auto bits = std::bit_cast<std::uint64_t>(number);
  if (Bits::is_finite(bits)) return write_finite(out, number);
  if ((bits & Bits::sign) != 0) *out++ = '-';
  return std::copy_n(Bits::is_nan(bits) ? "nan" : "inf", 3, out);
}

char* write_number(char* out, std::int64_t number) {
  return std::to_chars(out, out + room_for_a_number, number).ptr;
}

char* write_number(char* out, std::uint64_t number) {
  return std::to_chars(out, out + room_for_a_number, number).ptr;
}

char* write_shortest_double(char* out, float number, double& written) {
  char* end = write_finite(out, number);
  fast_float::from_chars(out, end, written);
  if (static_cast<float>(written) == number) return end;
  // Rounded twice, by way of a double, a very few texts come out as the next float.
  written = static_cast<double>(number);
  return write_number(out, written);
}

double shortest_double(float number) {
  std::array<char, room_for_a_number> text;
  double written = 0;
  write_shortest_double(text.data(), number, written);
  return written;
}

}  // namespace reprise
