// Every way to read a clock, in terms of virtual_time.hpp.
#include <preload/interpose.hpp>
#include <preload/virtual_time.hpp>

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>

#include <initializer_list>

namespace reprise::preload {
namespace {

constexpr long million = 1'000'000;

long read_in_units(clockid_t clock, long per_second) {
  timespec time{};
  read_clock(clock, &time);
  return time.tv_sec * per_second + time.tv_nsec / (1000 * million / per_second);
}

timeval to_timeval(long microseconds) { return {microseconds / million, microseconds % million}; }

}  // namespace

REPRISE_REPLACE(int, clock_gettime, (clockid_t clock, timespec* time)) {
  return read_clock(clock, time);
}

REPRISE_REPLACE(std::time_t, time, (std::time_t* result)) {
  const std::time_t now = read_in_units(CLOCK_REALTIME, 1);
  if (result != nullptr) *result = now;
  return now;
}

REPRISE_REPLACE(int, gettimeofday, (timeval * time, void* zone)) {
  timeval real{};
  if (zone != nullptr && REPRISE_NEXT(gettimeofday)(&real, zone) != 0) return -1;
  if (time != nullptr) *time = to_timeval(read_in_units(CLOCK_REALTIME, million));
  return 0;
}

REPRISE_REPLACE(int, timespec_get, (timespec * time, int base)) {
  // Later bases, such as TIME_MONOTONIC, are also their clock's number plus one.
  static_assert(TIME_UTC == CLOCK_REALTIME + 1);
  if (REPRISE_NEXT(timespec_get)(time, base) == 0) return 0;
  return read_clock(base - 1, time) == 0 ? base : 0;
}

REPRISE_REPLACE(std::clock_t, clock, ()) {
  return read_in_units(CLOCK_PROCESS_CPUTIME_ID, CLOCKS_PER_SEC);
}

REPRISE_REPLACE(std::clock_t, times, (tms * used)) {
  const std::clock_t real = REPRISE_NEXT(times)(used);
  if (clock_speed() == 1) return real;
  if (used != nullptr) {
    used->tms_utime *= clock_speed();
    used->tms_stime *= clock_speed();
  }
  return read_in_units(CLOCK_MONOTONIC, sysconf(_SC_CLK_TCK));
}

REPRISE_REPLACE(int, getrusage, (int who, rusage* used)) {
  if (REPRISE_NEXT(getrusage)(who, used) != 0) return -1;
  for (timeval* time : {&used->ru_utime, &used->ru_stime}) {
    *time = to_timeval((time->tv_sec * million + time->tv_usec) * clock_speed());
  }
  return 0;
}

}  // namespace reprise::preload
