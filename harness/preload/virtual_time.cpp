#include <preload/virtual_time.hpp>

#include <preload/interpose.hpp>
#include <preload/switches.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace reprise::preload {
namespace {

using Fast = Switch<fast_clock_variable>;
using WallStart = Switch<wall_clock_variable>;
using Nanoseconds = std::int64_t;

constexpr Nanoseconds microsecond = 1000;
constexpr Nanoseconds second = 1'000'000'000;
constexpr Nanoseconds year = second * 60 * 60 * 24 * 365;
constexpr int fast_speed = 1000;

// A gap between two readings that is shorter than this was all work, so the kernel is not asked.
constexpr Nanoseconds shortest_wait = 20 * microsecond;
// To wake, test a predicate and the time, and wait again takes less work and fewer readings.
constexpr Nanoseconds work_of_waking = 250 * microsecond;
constexpr int readings_of_waking = 8;
// A thread catches up after this many long steps in a row, or this many readings with no wait. One
// long step would not do: now and then, waking other threads takes that long.
constexpr Nanoseconds long_step = 1000 * microsecond;
constexpr int many_long_steps = 3;
constexpr int many_readings = 256;

// One thread may wait on a deadline that another computed. So the last three digits of a reading
// are a tag for its thread, which adding whole microseconds keeps. The spacing stops a rounding
// error from making one tag into another.
constexpr int tag_count = 64;
constexpr int tag_spacing = 13;

enum class Wait { none, untimed, event };

struct ThreadClock {
  int tag = 0;  // Zero until its first reading.
  Nanoseconds lead = 0;
  Nanoseconds counted_until = 0;  // By the real monotonic clock.
  Nanoseconds counted_work = 0;   // By the thread's real CPU clock.
  int readings = 0;               // Since it last waited.
  int long_steps = 0;             // In a row.
  Wait last_wait = Wait::none;
};

constinit thread_local ThreadClock this_thread;
constinit std::atomic<Nanoseconds> foremost_lead = 0;
constinit std::array<std::atomic<Nanoseconds>, tag_count + 1> lead_by_tag{};

int read_real_clock(clockid_t clock, timespec* time) {
  return Next<int(clockid_t, timespec*), "clock_gettime">::get()(clock, time);
}

Nanoseconds to_nanoseconds(const timespec& time) { return time.tv_sec * second + time.tv_nsec; }
timespec to_timespec(Nanoseconds time) { return {time / second, time % second}; }

Nanoseconds real_time(clockid_t clock) {
  timespec time{};
  read_real_clock(clock, &time);
  return to_nanoseconds(time);
}

bool is_cpu_clock(clockid_t clock) {
  return clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
}

bool is_wall_clock(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
         clock == CLOCK_REALTIME_ALARM || clock == CLOCK_TAI;
}

bool is_changed(clockid_t clock) {
  return Fast::is_on() || (is_wall_clock(clock) && WallStart::is_on());
}

// How far ahead a clock starts.
Nanoseconds offset_of(clockid_t clock) {
  if (!is_wall_clock(clock) || !WallStart::is_on()) return year;
  // Set at the first reading, so that how long a process took to start does not show.
  constexpr Nanoseconds unset = std::numeric_limits<Nanoseconds>::min();
  static constinit std::atomic<Nanoseconds> offset = unset;
  if (Nanoseconds known = offset; known == unset) {
    offset.compare_exchange_strong(known, WallStart::value() * second - real_time(CLOCK_REALTIME));
  }
  return offset;
}

void set_lead(ThreadClock& thread, Nanoseconds lead) {
  thread.lead = lead;
  lead_by_tag[thread.tag / tag_spacing].store(lead, std::memory_order_relaxed);
  Nanoseconds foremost = foremost_lead.load(std::memory_order_relaxed);
  while (foremost < lead && !foremost_lead.compare_exchange_weak(foremost, lead)) continue;
}

void count_from_now(ThreadClock& thread) {
  thread.counted_work = real_time(CLOCK_THREAD_CPUTIME_ID);
  thread.counted_until = real_time(CLOCK_MONOTONIC);
  thread.readings = 0;
  thread.long_steps = 0;
  thread.last_wait = Wait::none;
}

ThreadClock& started_clock() {
  ThreadClock& thread = this_thread;
  if (thread.tag == 0) {
    static constinit std::atomic<unsigned> threads = 0;
    thread.tag = static_cast<int>(threads++ % tag_count + 1) * tag_spacing;
    count_from_now(thread);
    set_lead(thread, foremost_lead);
  }
  return thread;
}

// Adds the thread's work since its last reading to its lead.
void advance(ThreadClock& thread) {
  const Nanoseconds now = real_time(CLOCK_MONOTONIC);
  const Nanoseconds gap = now - thread.counted_until;
  Nanoseconds work = gap;
  thread.counted_until = now;
  if (gap < shortest_wait) {
    thread.counted_work += gap;
  } else {
    const Nanoseconds total = real_time(CLOCK_THREAD_CPUTIME_ID);
    work = std::clamp<Nanoseconds>(total - thread.counted_work, 0, gap);
    thread.counted_work = total;
    if (gap - work >= shortest_wait) thread.readings = 0;
  }
  thread.readings = std::min(thread.readings + 1, many_readings);
  thread.long_steps = work >= long_step ? thread.long_steps + 1 : 0;

  const bool is_waking = thread.readings <= readings_of_waking && work < work_of_waking;
  const Nanoseconds charged = thread.last_wait == Wait::untimed ? gap : is_waking ? 0 : work;
  const bool catches_up = thread.last_wait != Wait::none || thread.long_steps >= many_long_steps ||
                          thread.readings == many_readings;
  thread.last_wait = Wait::none;
  const Nanoseconds lead = thread.lead + charged * (fast_speed - 1);
  set_lead(thread, catches_up ? std::max<Nanoseconds>(lead, foremost_lead) : lead);
}

// The lead of the thread that computed this deadline.
Nanoseconds lead_behind(const timespec& deadline) {
  ThreadClock& thread = started_clock();
  const long tag = deadline.tv_nsec % microsecond;
  if (tag == thread.tag || tag % tag_spacing != 0 || tag / tag_spacing > tag_count) {
    return thread.lead;
  }
  const Nanoseconds lead = lead_by_tag[tag / tag_spacing];
  if (lead == 0) return thread.lead;  // No thread has this tag, or it has done no work.
  // Or else this thread would wake at the deadline, and find that it is still far off.
  if (lead > thread.lead) set_lead(thread, lead);
  return lead;
}

}  // namespace

int clock_speed() { return Fast::is_on() ? fast_speed : 1; }

int read_clock(clockid_t clock, timespec* time) {
  if (!is_changed(clock)) return read_real_clock(clock, time);
  const Nanoseconds offset = offset_of(clock);
  // The coarse clock lags, and would begin in the second before the one that was asked for.
  if (read_real_clock(clock == CLOCK_REALTIME_COARSE ? CLOCK_REALTIME : clock, time) != 0)
    return -1;
  Nanoseconds shown = to_nanoseconds(*time) + offset;
  if (is_cpu_clock(clock)) {
    shown = to_nanoseconds(*time) * fast_speed + offset;
  } else if (Fast::is_on()) {
    ThreadClock& thread = started_clock();
    advance(thread);
    shown = (shown + thread.lead) / microsecond * microsecond + thread.tag;
  }
  *time = to_timespec(shown);
  return 0;
}

timespec real_deadline(clockid_t clock, const timespec& deadline) {
  // One that means "never" would overflow, and one that is invalid must still be refused.
  constexpr Nanoseconds never = 250 * year;
  if (!is_changed(clock) || deadline.tv_sec < 0 || deadline.tv_sec > never / second ||
      deadline.tv_nsec < 0 || deadline.tv_nsec >= second) {
    return deadline;
  }
  Nanoseconds real = to_nanoseconds(deadline) - offset_of(clock);
  if (is_cpu_clock(clock)) {
    real /= fast_speed;
  } else if (Fast::is_on()) {
    real -= lead_behind(deadline);
  }
  // A tag moves a reading by up to a microsecond, and no wait may end early.
  return to_timespec(std::max<Nanoseconds>(real, 0) + microsecond);
}

clockid_t clock_of(const timespec& deadline) {
  return deadline.tv_sec > 45 * year / second ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

void note_timed_wait() {
  if (this_thread.tag != 0) count_from_now(this_thread);
}

void note_untimed_wait() { this_thread.last_wait = Wait::untimed; }
void note_event_wait() { this_thread.last_wait = Wait::event; }
void note_yield() { this_thread.readings = 0; }

}  // namespace reprise::preload
