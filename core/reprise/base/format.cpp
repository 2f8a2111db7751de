#define FMT_HEADER_ONLY
#include <reprise/base/format.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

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
  const double size = std::fabs(number);
  if (size < 1e15 && size == static_cast<double>(static_cast<std::int64_t>(size))) {
    if (std::signbit(number)) *out++ = '-';
    return write_number(out, static_cast<std::uint64_t>(static_cast<std::int64_t>(size)));
  }
  return write_shortest(out, number);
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
