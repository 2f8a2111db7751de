// The time that a disturbed process sees: that of a machine which computes a thousand times more
// slowly, but on which a time-out is as far away as ever.
//
// A thread's clock is the real one plus its *lead*. The lead grows while the thread works, so a
// time budget runs out. It stands still while the thread sleeps, is pre-empted or is in a timed
// wait, so a deadline means one real moment however often the thread wakes and waits on it again.
// Threads therefore drift apart, and one catches up with the foremost when it is plainly not
// counting down a time-out: after a wait that has none, or in a search of many or long steps.
#pragma once

#include <ctime>

namespace reprise::preload {

/// As clock_gettime.
int read_clock(clockid_t clock, timespec* time);

/// How many times as fast as the real ones the CPU clocks run.
int clock_speed();

/// The real moment that a deadline on the program's clock stands for.
timespec real_deadline(clockid_t clock, const timespec& deadline);

/// The clock that a deadline is on, for a call that does not say. The two lie decades apart.
clockid_t clock_of(const timespec& deadline);

/// This thread has been in a wait that may be part of a time-out.
void note_timed_wait();
/// It has waited, for as long as it took, for work that other threads did.
void note_untimed_wait();
/// It has waited for an event, which may be a timer that another thread set by its own clock.
void note_event_wait();
/// It has offered its core to others.
void note_yield();

}  // namespace reprise::preload
