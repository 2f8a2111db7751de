#include <reprise/platform/jobs.hpp>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace reprise {
namespace {

struct JobPool {
  std::mutex mutex;
  std::condition_variable freed;
  std::size_t jobs = std::max(1U, std::thread::hardware_concurrency());
  std::size_t running = 0;
};

JobPool& job_pool() {
  static JobPool pool;
  return pool;
}

std::size_t threads_for([[maybe_unused]] std::size_t count) {
#ifdef REPRISE_NO_PROCESSES
  return 1;  // Runs share this process, and with it the draw hook.
#else
  return std::min(count, job_pool().jobs);
#endif
}

}  // namespace

void set_jobs(std::size_t jobs) { job_pool().jobs = jobs; }

std::size_t job_count() { return job_pool().jobs; }

JobSlot::JobSlot() {
  JobPool& pool = job_pool();
  std::unique_lock lock(pool.mutex);
  pool.freed.wait(lock, [&] { return pool.running < pool.jobs; });
  ++pool.running;
}

JobSlot::~JobSlot() {
  JobPool& pool = job_pool();
  const std::lock_guard lock(pool.mutex);
  --pool.running;
  pool.freed.notify_one();
}

void for_each_job(std::size_t count, FunctionRef<void(std::size_t)> work) {
  std::mutex mutex;
  std::size_t next = 0;
  std::exception_ptr failure;
  const auto take_work = [&] {
    std::unique_lock lock(mutex);
    while (next < count && !failure) {
      const std::size_t index = next++;
      lock.unlock();
      std::exception_ptr thrown;
      try {
        work(index);
      } catch (...) {
        thrown = std::current_exception();
      }
      lock.lock();
      if (!failure) failure = thrown;
    }
  };
  std::vector<std::thread> threads;
  for (std::size_t i = 1; i < threads_for(count); ++i) threads.emplace_back(take_work);
  take_work();
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace reprise
