// Turns each absolute deadline back into real time, since the kernel knows no other, and tells
// virtual_time.hpp how a thread waited. A sleep for a length of time needs no change.
#include <preload/interpose.hpp>
#include <preload/virtual_time.hpp>

#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>

#include <array>
#include <cstdarg>

namespace reprise::preload {
namespace {

// Calls `wait` with the real deadline.
template <class Wait>
auto wait_until(clockid_t clock, const timespec* deadline, Wait wait) {
  if (deadline == nullptr) return wait(nullptr);
  const timespec real = real_deadline(clock, *deadline);
  const auto result = wait(&real);
  note_timed_wait();
  return result;
}

template <class Result>
Result after_untimed_wait(Result result) {
  note_untimed_wait();
  return result;
}

// Calls `set` with the real setting of a timer.
template <class Set>
int set_timer(bool is_absolute, const itimerspec* setting, Set set) {
  const bool disarms =
      setting == nullptr || (setting->it_value.tv_sec == 0 && setting->it_value.tv_nsec == 0);
  if (!is_absolute || disarms) return set(setting);
  const itimerspec real{setting->it_interval,
                        real_deadline(clock_of(setting->it_value), setting->it_value)};
  return set(&real);
}

// `call` takes the futex's time-out.
template <class Call>
long call_futex(int operation, const timespec* time_out, Call call) {
  const clockid_t clock =
      (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  const int command = operation & FUTEX_CMD_MASK;
  if (command == FUTEX_LOCK_PI) return wait_until(CLOCK_REALTIME, time_out, call);
  if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) return call(time_out);
  if (time_out == nullptr) return after_untimed_wait(call(nullptr));
  if (command == FUTEX_WAIT_BITSET) return wait_until(clock, time_out, call);
  const long result = call(time_out);  // It is a length of time.
  note_timed_wait();
  return result;
}

}  // namespace

// `object` is the mutex, semaphore or lock.
#define REPRISE_TIMED(name)                                                                    \
  REPRISE_REPLACE(int, name, (void* object, const timespec* deadline)) {                       \
    return wait_until(CLOCK_REALTIME, deadline,                                                \
                      [&](const timespec* real) { return REPRISE_NEXT(name)(object, real); }); \
  }
#define REPRISE_CLOCKED(name)                                                             \
  REPRISE_REPLACE(int, name, (void* object, clockid_t clock, const timespec* deadline)) { \
    return wait_until(clock, deadline, [&](const timespec* real) {                        \
      return REPRISE_NEXT(name)(object, clock, real);                                     \
    });                                                                                   \
  }

REPRISE_TIMED(sem_timedwait)
REPRISE_TIMED(mtx_timedlock)
REPRISE_TIMED(pthread_mutex_timedlock)
REPRISE_TIMED(pthread_rwlock_timedrdlock)
REPRISE_TIMED(pthread_rwlock_timedwrlock)
REPRISE_CLOCKED(sem_clockwait)
REPRISE_CLOCKED(pthread_mutex_clocklock)
REPRISE_CLOCKED(pthread_rwlock_clockrdlock)
REPRISE_CLOCKED(pthread_rwlock_clockwrlock)

REPRISE_REPLACE(int, pthread_cond_timedwait,
                (void* condition, void* mutex, const timespec* deadline)) {
  return wait_until(clock_of(*deadline), deadline, [&](const timespec* real) {
    return REPRISE_NEXT_VERSION(pthread_cond_timedwait, "GLIBC_2.3.2")(condition, mutex, real);
  });
}

REPRISE_REPLACE(int, pthread_cond_clockwait,
                (void* condition, void* mutex, clockid_t clock, const timespec* deadline)) {
  return wait_until(clock, deadline, [&](const timespec* real) {
    return REPRISE_NEXT(pthread_cond_clockwait)(condition, mutex, clock, real);
  });
}

REPRISE_REPLACE(int, cnd_timedwait, (void* condition, void* mutex, const timespec* deadline)) {
  return wait_until(CLOCK_REALTIME, deadline, [&](const timespec* real) {
    return REPRISE_NEXT(cnd_timedwait)(condition, mutex, real);
  });
}

REPRISE_REPLACE(int, pthread_timedjoin_np,
                (pthread_t thread, void** result, const timespec* deadline)) {
  return wait_until(CLOCK_REALTIME, deadline, [&](const timespec* real) {
    return REPRISE_NEXT(pthread_timedjoin_np)(thread, result, real);
  });
}

REPRISE_REPLACE(int, pthread_clockjoin_np,
                (pthread_t thread, void** result, clockid_t clock, const timespec* deadline)) {
  return wait_until(clock, deadline, [&](const timespec* real) {
    return REPRISE_NEXT(pthread_clockjoin_np)(thread, result, clock, real);
  });
}

REPRISE_REPLACE(int, mq_timedsend,
                (int queue, const char* message, std::size_t size, unsigned priority,
                 const timespec* deadline)) {
  return wait_until(CLOCK_REALTIME, deadline, [&](const timespec* real) {
    return REPRISE_NEXT(mq_timedsend)(queue, message, size, priority, real);
  });
}

REPRISE_REPLACE(ssize_t, mq_timedreceive,
                (int queue, char* message, std::size_t size, unsigned* priority,
                 const timespec* deadline)) {
  return wait_until(CLOCK_REALTIME, deadline, [&](const timespec* real) {
    return REPRISE_NEXT(mq_timedreceive)(queue, message, size, priority, real);
  });
}

REPRISE_REPLACE(int, clock_nanosleep,
                (clockid_t clock, int flags, const timespec* time, timespec* left)) {
  const auto sleep = [&](const timespec* real) {
    return REPRISE_NEXT(clock_nanosleep)(clock, flags, real, left);
  };
  return (flags & TIMER_ABSTIME) != 0 ? wait_until(clock, time, sleep) : sleep(time);
}

REPRISE_REPLACE(int, timerfd_settime,
                (int timer, int flags, const itimerspec* setting, itimerspec* earlier)) {
  return set_timer((flags & TFD_TIMER_ABSTIME) != 0, setting, [&](const itimerspec* real) {
    return REPRISE_NEXT(timerfd_settime)(timer, flags, real, earlier);
  });
}

REPRISE_REPLACE(int, timer_settime,
                (timer_t timer, int flags, const itimerspec* setting, itimerspec* earlier)) {
  return set_timer((flags & TIMER_ABSTIME) != 0, setting, [&](const itimerspec* real) {
    return REPRISE_NEXT_VERSION(timer_settime, "GLIBC_2.3.3")(timer, flags, real, earlier);
  });
}

// A loop that yields until a deadline is waiting, though it keeps a core busy.
REPRISE_REPLACE(int, sched_yield, ()) {
  note_yield();
  return REPRISE_NEXT(sched_yield)();
}

REPRISE_REPLACE(int, pthread_cond_wait, (void* condition, void* mutex)) {
  return after_untimed_wait(
      REPRISE_NEXT_VERSION(pthread_cond_wait, "GLIBC_2.3.2")(condition, mutex));
}

REPRISE_REPLACE(int, pthread_join, (pthread_t thread, void** result)) {
  return after_untimed_wait(REPRISE_NEXT(pthread_join)(thread, result));
}

REPRISE_REPLACE(int, pthread_barrier_wait, (void* barrier)) {
  return after_untimed_wait(REPRISE_NEXT(pthread_barrier_wait)(barrier));
}

REPRISE_REPLACE(int, sem_wait, (void* semaphore)) {
  return after_untimed_wait(REPRISE_NEXT(sem_wait)(semaphore));
}

REPRISE_REPLACE(int, epoll_wait, (int poll, void* events, int most, int milliseconds)) {
  const int count = REPRISE_NEXT(epoll_wait)(poll, events, most, milliseconds);
  if (milliseconds < 0) note_event_wait();
  return count;
}

// std::future, std::counting_semaphore and some builds of std::chrono come this way.
// NOLINTBEGIN(performance-no-int-to-ptr): every argument is passed as an integer.
REPRISE_REPLACE(long, syscall, (long number, ...)) {
  // As glibc does, this takes six arguments however many were given.
  std::array<long, 6> given{};
  std::va_list list;
  va_start(list, number);
  for (long& argument : given) argument = va_arg(list, long);
  va_end(list);

  const auto call = [&](const timespec* fourth) {
    return REPRISE_NEXT(syscall)(number, given[0], given[1], given[2], fourth, given[4], given[5]);
  };
  const auto* fourth = reinterpret_cast<const timespec*>(given[3]);
  if (number == SYS_futex) return call_futex(static_cast<int>(given[1]), fourth, call);
  if (number == SYS_clock_gettime) {
    return read_clock(static_cast<clockid_t>(given[0]), reinterpret_cast<timespec*>(given[1]));
  }
  return call(fourth);
}
// NOLINTEND(performance-no-int-to-ptr)

}  // namespace reprise::preload
