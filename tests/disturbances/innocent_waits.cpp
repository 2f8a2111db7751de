// Timed waits of every kind. One whose deadline is not translated hangs for a year, and one whose
// time-out is eaten by the fast clock throws.
#include <pthread.h>
#include <semaphore.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <future>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>

#include "mill.hpp"

namespace mill {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;
using Wall = std::chrono::system_clock;

constexpr auto moment = 200us;
// At a thousand times the speed, this would end before `slow_task` does.
constexpr auto patience = 10s;
constexpr auto slow_task = 12ms;

timespec in_a_moment(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  const long nanoseconds = time.tv_nsec + std::chrono::nanoseconds(moment).count();
  return {time.tv_sec + nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
}

std::chrono::nanoseconds own_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

template <class Clock>
void let_standard_waits_expire(std::timed_mutex& held, std::shared_timed_mutex& held_alone) {
  const auto soon = [] { return Clock::now() + moment; };
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable condition;
  const auto deadline = soon();
  require(!condition.wait_until(lock, deadline, [] { return false; }), "condition");
  require(Clock::now() >= deadline, "a wait ended early");
  std::promise<void> promise;
  require(promise.get_future().wait_until(soon()) == std::future_status::timeout, "future");
  require(!std::binary_semaphore(0).try_acquire_until(soon()), "semaphore");
  require(!held.try_lock_until(soon()), "mutex");
  require(!held_alone.try_lock_until(soon()), "writer");
  require(!held_alone.try_lock_shared_until(soon()), "reader");
  std::this_thread::sleep_until(soon());
}

void let_c_waits_expire(pthread_t running, mtx_t& held) {
  for (const clockid_t clock : {CLOCK_REALTIME, CLOCK_MONOTONIC}) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, clock);
    pthread_cond_t condition;
    pthread_cond_init(&condition, &attributes);
    std::mutex mutex;
    const std::lock_guard lock(mutex);
    timespec deadline = in_a_moment(clock);
    while (pthread_cond_timedwait(&condition, mutex.native_handle(), &deadline) == 0) continue;

    deadline = in_a_moment(clock);
    require(clock_nanosleep(clock, TIMER_ABSTIME, &deadline, nullptr) == 0, "sleep");
    require(pthread_clockjoin_np(running, nullptr, clock, &deadline) == ETIMEDOUT, "join");

    const int timer = timerfd_create(clock, 0);
    const itimerspec setting{{}, in_a_moment(clock)};
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &setting, nullptr);
    std::uint64_t expirations = 0;
    require(read(timer, &expirations, sizeof expirations) > 0, "timer");
    close(timer);
  }
  timeval now{};
  gettimeofday(&now, nullptr);
  const timespec deadline{now.tv_sec, now.tv_usec * 1000};
  sem_t semaphore;
  sem_init(&semaphore, 0, 0);
  require(sem_timedwait(&semaphore, &deadline) == -1 && errno == ETIMEDOUT, "sem_timedwait");
  require(pthread_timedjoin_np(running, nullptr, &deadline) == ETIMEDOUT, "timed join");
  require(mtx_timedlock(&held, &deadline) == thrd_timedout, "mtx_timedlock");
  cnd_t condition;
  cnd_init(&condition);
  mtx_t mutex;
  mtx_init(&mutex, mtx_plain);
  require(mtx_lock(&mutex) == thrd_success, "mtx_lock");
  while (cnd_timedwait(&condition, &mutex, &deadline) == thrd_success) continue;
}

void let_waits_expire() {
  std::timed_mutex mutex;
  std::shared_timed_mutex shared_mutex;
  mtx_t c_mutex;
  mtx_init(&c_mutex, mtx_timed);
  const std::scoped_lock lock(mutex, shared_mutex);
  require(mtx_lock(&c_mutex) == thrd_success, "mtx_lock");
  std::promise<void> finish;
  std::jthread running([&] { finish.get_future().wait_until(Steady::time_point::max()); });
  std::future<void> waits = std::async(std::launch::async, [&] {
    let_standard_waits_expire<Steady>(mutex, shared_mutex);
    let_standard_waits_expire<Wall>(mutex, shared_mutex);
    let_c_waits_expire(running.native_handle(), c_mutex);
  });
  waits.wait();
  finish.set_value();
  waits.get();
}

// Each of several tasks wakes the waiter, and they read the clock as they work.
void wait_for_a_pool() {
  constexpr int tasks = 3;
  std::mutex mutex;
  std::condition_variable progress;
  int done = 0;
  const std::jthread worker([&] {
    for (int task = 0; task < tasks; ++task) {
      for (int node = 0; node < 100'000; ++node) static_cast<void>(Steady::now());
      std::this_thread::sleep_for(slow_task / tasks);
      const std::lock_guard lock(mutex);
      ++done;
      progress.notify_one();
    }
  });
  std::unique_lock lock(mutex);
  require(progress.wait_for(lock, patience, [&] { return done == tasks; }), "the pool timed out");
}

template <class Pause>
void poll_for_a_task(Pause pause) {
  std::atomic<bool> is_done = false;
  const std::jthread worker([&] {
    std::this_thread::sleep_for(slow_task);
    is_done = true;
  });
  for (const auto deadline = Steady::now() + patience; !is_done; pause()) {
    require(Steady::now() < deadline, "polling timed out");
  }
}

// As if the thread were pre-empted between computing its deadline and waiting on it.
void dawdle_before_a_wait() {
  const auto deadline = Steady::now() + patience;
  std::this_thread::sleep_for(slow_task);
  require(Steady::now() < deadline, "a pause ate the time-out");
}

// While this thread waits, another gets far ahead of it. One slow step must not close that gap.
void fall_behind_before_a_deadline() {
  std::promise<void> is_ahead;
  const std::jthread worker([&] {
    const auto end = Steady::now() + 3 * patience;
    for (int node = 0; node < 1'000'000 && Steady::now() < end;) ++node;
    is_ahead.set_value();
  });
  is_ahead.get_future().wait_for(1h);
  const auto deadline = Steady::now() + patience;
  // Under `clock`, this is 1.5 ms of real work.
  const auto start = own_cpu_time();
  for (int step = 0; step < 20'000 && own_cpu_time() - start < 1500ms;) ++step;
  require(Steady::now() < deadline, "catching up ate the time-out");
}

// The timer's thread has been idle, so its clock is far behind that of the thread that sets it.
void set_another_threads_timer() {
  std::promise<Steady::time_point> due;
  std::promise<void> is_idle;
  std::future<void> timer = std::async(std::launch::async, [&] {
    std::future<Steady::time_point> order = due.get_future();
    order.wait_for(moment);
    is_idle.set_value();
    order.wait_for(1h);
    const Steady::time_point deadline = order.get();
    std::promise<void> never;
    for (const auto idle = never.get_future(); Steady::now() < deadline;) idle.wait_until(deadline);
  });
  is_idle.get_future().wait();
  for (int node = 0; node < 200'000; ++node) static_cast<void>(Steady::now());
  due.set_value(Steady::now() + moment);
  require(timer.wait_for(patience / 2) == std::future_status::ready, "the timer was late");
}

}  // namespace

void wait_for_long() {
  fall_behind_before_a_deadline();
  // To wake takes some microseconds of work, which a thousandfold would add up to the time-out.
  const auto deadline = Steady::now() + patience;
  for (int poll = 0; poll < 4000; ++poll) {
    std::this_thread::sleep_for(1us);
    require(Steady::now() < deadline, "waking ate the time-out");
  }
}

void wait_in_every_way() {
  let_waits_expire();
  wait_for_a_pool();
  poll_for_a_task([] { std::this_thread::sleep_for(moment); });
  poll_for_a_task([] { std::this_thread::yield(); });
  dawdle_before_a_wait();
  set_another_threads_timer();
}

}  // namespace mill
