#define FMT_HEADER_ONLY
#include <reprise/base/format.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>

namespace reprise {
namespace {

template <class Number>
void append_shortest(std::string& text, Number number) {
  std::array<char, 32> digits;
  const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace

std::string formatted_from(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

void append_number(std::string& text, double number) { append_shortest(text, number); }
void append_number(std::string& text, float number) { append_shortest(text, number); }
void append_number(std::string& text, std::int64_t number) { append_shortest(text, number); }
void append_number(std::string& text, std::uint64_t number) { append_shortest(text, number); }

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
