// fmt 12 tests its output pointer for null, and g++ 16 then warns of the writes on that branch.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif

#define FMT_HEADER_ONLY
#include <reprise/base/format.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <bit>

namespace reprise {
namespace {

template <class Number>
char* write_shortest(char* out, Number number) {
  return fmt::format_to(out, FMT_COMPILE("{}"), number);
}

}  // namespace

std::string formatted_from(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

char* write_number(char* out, double number) {
  // Many doubles are small whole numbers, which read the same as integers and are far quicker.
  // They are told by their bits, since a game may have the processor take subnormals for zero.
  const auto bits_of = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  if (bits_of(number) >= bits_of(1e15)) return write_shortest(out, number);  // Negatives too.
  const auto whole = static_cast<std::int64_t>(number);
  const bool is_whole = bits_of(static_cast<double>(whole)) == bits_of(number);
  return is_whole ? write_number(out, whole) : write_shortest(out, number);
}

char* write_number(char* out, float number) { return write_shortest(out, number); }
char* write_number(char* out, std::int64_t number) { return write_shortest(out, number); }
char* write_number(char* out, std::uint64_t number) { return write_shortest(out, number); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

}  // namespace reprise
