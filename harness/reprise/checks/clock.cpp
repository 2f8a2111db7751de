// `clock`: the result is the same on another date, and on a machine so slow that every time budget
// runs out. preload/virtual_time.hpp says how time-outs are spared.
#include <preload/switches.hpp>
#include <reprise/checks/table.hpp>
#include <reprise/run/preload.hpp>

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace reprise {
namespace {

// A little over a year, so that the month, day, weekday, hour, minute and second all change too.
constexpr std::chrono::seconds clock_shift = std::chrono::days(400) + std::chrono::hours(7) +
                                             std::chrono::minutes(23) + std::chrono::seconds(17);

// The same for every child of this process.
std::int64_t steady_second() {
  static const std::int64_t second = std::time(nullptr);
  return second;
}

bool is_clock_ahead() {
  const char* start = std::getenv(preload::wall_clock_variable);
  return start != nullptr && std::time(nullptr) >= std::atoll(start);
}

// A real clock needs about 30 microseconds for these readings.
bool is_clock_fast() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Clock::time_point end = start;
  for (int i = 0; i < 1000; ++i) end = Clock::now();
  return end - start > std::chrono::milliseconds(2);
}

class ClockCheck final : public DisturbanceCheck {
 public:
  std::string_view name() const override { return "clock"; }
  std::string_view description() const override {
    return "with a clock that is a year ahead and runs fast";
  }
  std::string_view why_ineffective() const override { return why_not_preloaded(); }

  void prepare(ChildSetup& setup) const override {
    switch_on(setup, preload::wall_clock_variable, steady_second() + clock_shift.count());
    switch_on(setup, preload::fast_clock_variable);
  }
  void hold_steady(ChildSetup& setup) const override {
    switch_on(setup, preload::wall_clock_variable, steady_second());
  }
  bool apply() const override { return is_clock_ahead() && is_clock_fast(); }
  FailureMeaning meaning() const override { return {.is_cured_by_holding_steady = true}; }
};

}  // namespace

const Check& clock_check() {
  static const ClockCheck check;
  return check;
}

}  // namespace reprise
