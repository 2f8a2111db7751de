#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace reprise::world {

inline constexpr std::uint64_t first_year = 1830;
inline constexpr std::uint32_t days_per_year = 365;
inline constexpr std::uint32_t days_per_week = 7;

/// Months and days count from 1.
struct Date {
  std::uint64_t year;
  std::uint32_t month;
  std::uint32_t day;

  friend bool operator==(const Date&, const Date&) = default;
};

/// Day 0 is 1 January 1830, and there are no leap years. Takes the same time for any day.
constexpr Date day_to_date(std::uint64_t day) {
  constexpr std::array<std::uint32_t, 13> month_starts{0,   31,  59,  90,  120, 151, 181,
                                                       212, 243, 273, 304, 334, 365};
  const auto day_of_year = static_cast<std::uint32_t>(day % days_per_year);
  std::uint32_t month = day_of_year / 31;  // Right, or one too few.
  if (day_of_year >= month_starts[month + 1]) ++month;
  return {first_year + day / days_per_year, month + 1, day_of_year - month_starts[month] + 1};
}

/// "17 Feb 1831".
std::string to_string(const Date& date);

}  // namespace reprise::world
