// Numbers as the shortest text that reads back as the same number, spelt alike on every machine.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace reprise {

/// The room that these functions need, which is more than they keep.
inline constexpr std::size_t room_for_a_number = 48;

/// Each gives the end of what it wrote.
char* write_number(char* out, double number);
char* write_number(char* out, std::int64_t number);
char* write_number(char* out, std::uint64_t number);

/// The double with the shortest text that narrows to this finite float: 0.1 for 0.1f.
double shortest_double(float number);
/// Writes that double, and gives it in `written`.
char* write_shortest_double(char* out, float number, double& written);

template <class Number>
void append_number(std::string& text, Number number) {
  std::array<char, room_for_a_number> digits;
  text.append(digits.data(), write_number(digits.data(), number));
}

}  // namespace reprise
