// fmt finds the shortest digits. They are laid out here as fmt's "{}" lays out a double, in half
// its time, which is most of the time that a large save takes.
#define FMT_HEADER_ONLY
#include <reprise/base/format.hpp>
#include <reprise/base/number_text.hpp>

#include <reprise/base/decimal.hpp>
#include <reprise/base/real_bits.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cstring>

namespace reprise {
namespace {

/// The 17 digits that a double can need, with zeros after its own. They stay in registers, since a
/// load from bytes that were just stored in other groups stalls the processor.
class Digits {
 public:
  template <class Whole>
  REPRISE_ALWAYS_INLINE explicit Digits(Whole whole) : count_(fmt::detail::count_digits(whole)) {
    using detail::powers_of_ten;
    if constexpr (sizeof whole == sizeof(float)) {  // A float has nine digits at most.
      const auto nine = static_cast<std::uint32_t>(whole * powers_of_ten[9 - count_]);
      first_eight_ = detail::eight_digits_of(nine / 10);
      next_eight_ = '0' * detail::each_byte + nine % 10;
    } else {
      const std::uint64_t number = whole * powers_of_ten[17 - count_];
      const std::uint64_t sixteen = number / 10;
      const std::uint64_t eight = number / powers_of_ten[9];
      first_eight_ = detail::eight_digits_of(eight);
      next_eight_ = detail::eight_digits_of(sixteen - eight * powers_of_ten[8]);
      last_ = static_cast<char>('0' + number - 10 * sixteen);
    }
  }

  /// Without the zeros.
  int count() const { return count_; }

  REPRISE_ALWAYS_INLINE void write(char* out) const {
    detail::store_letters(out, first_eight_);
    detail::store_letters(out + 8, next_eight_);
    out[16] = last_;
  }

  /// With a point after the first `before`, which is from 1 to 16.
  REPRISE_ALWAYS_INLINE void write_with_point(char* out, int before) const {
    write(out + 1);
    if (before < 8) {
      const std::uint64_t kept = (std::uint64_t{1} << 8 * before) - 1;
      detail::store_letters(out, (first_eight_ & kept) | (first_eight_ << 8 & ~kept));
    } else {
      std::memmove(out, out + 1, static_cast<std::size_t>(before));
    }
    out[before] = '.';
  }

 private:
  int count_;
  std::uint64_t first_eight_;
  std::uint64_t next_eight_;
  char last_ = '0';
};

char* write_exponent(char* out, int exponent) {
  *out++ = 'e';
  *out++ = exponent < 0 ? '-' : '+';
  if (std::abs(exponent) < 10) *out++ = '0';
  return std::to_chars(out, out + 3, std::abs(exponent)).ptr;
}

// `decimal` has no trailing zeros.
template <class Decimal>
REPRISE_ALWAYS_INLINE char* write_decimal(char* out, bool is_negative, Decimal decimal) {
  *out = '-';
  out += is_negative ? 1 : 0;
  const Digits digits(decimal.significand);
  const int before_point = digits.count() + decimal.exponent;
  if (before_point < -3 || before_point > 16) {
    digits.write_with_point(out, 1);
    return write_exponent(out + (digits.count() > 1 ? digits.count() + 1 : 1), before_point - 1);
  }
  if (before_point <= 0) {
    std::memcpy(out, "0.000", 6);
    digits.write(out + 2 - before_point);
    return out + 2 - before_point + digits.count();
  }
  // A whole number simply ends before the point.
  digits.write_with_point(out, before_point);
  return out + (decimal.exponent >= 0 ? before_point : digits.count() + 1);
}

}  // namespace

char* write_number(char* out, double number) {
  using Bits = RealBits<double>;
  const auto bits = std::bit_cast<std::uint64_t>(number);
  // Many doubles are small whole numbers, which read the same as integers and are far quicker.
  // They are told by their bits, since a game may have the processor take subnormals for zero.
  if (bits < std::bit_cast<std::uint64_t>(1e15)) {
    const auto whole = static_cast<std::int64_t>(number);
    if (std::bit_cast<std::uint64_t>(static_cast<double>(whole)) == bits)
      return write_number(out, whole);
  }
  const bool is_negative = (bits & Bits::sign) != 0;
  if (Bits::is_finite(bits)) {
    return write_decimal(out, is_negative, fmt::detail::dragonbox::to_decimal(number));
  }
  if (is_negative) *out++ = '-';
  return std::copy_n(Bits::is_nan(bits) ? "nan" : "inf", 3, out);
}

char* write_number(char* out, std::int64_t number) {
  return std::to_chars(out, out + room_for_a_number, number).ptr;
}

char* write_number(char* out, std::uint64_t number) {
  return std::to_chars(out, out + room_for_a_number, number).ptr;
}

char* write_shortest_double(char* out, float number, double& written) {
  const bool is_negative = (std::bit_cast<std::uint32_t>(number) & RealBits<float>::sign) != 0;
  const auto decimal = fmt::detail::dragonbox::to_decimal(number);
  char* end = write_decimal(out, is_negative, decimal);
  if (const auto nearest =
          detail::nearest_double(is_negative, decimal.significand, decimal.exponent)) {
    written = *nearest;
  } else {
    fast_float::from_chars(out, end, written);
  }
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
