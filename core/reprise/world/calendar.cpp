#include <reprise/world/calendar.hpp>

#include <reprise/base/format.hpp>

namespace reprise::world {

std::string to_string(const Date& date) {
  constexpr std::array<std::string_view, 12> names{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  return formatted("{} {} {}", date.day, names.at(date.month - 1), date.year);
}

}  // namespace reprise::world
