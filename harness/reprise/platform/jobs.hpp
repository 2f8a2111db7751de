// Runs work in parallel. `--jobs` bounds the child processes that run at once; our own threads only
// start them and wait.
#pragma once

#include <reprise/base/function_ref.hpp>

#include <cstddef>

namespace reprise {

/// The default is the number of cores.
void set_jobs(std::size_t jobs);
std::size_t job_count();

/// One of the `--jobs` places, held until the end of the scope.
class JobSlot {
 public:
  JobSlot();
  ~JobSlot();
  JobSlot(const JobSlot&) = delete;
  JobSlot& operator=(const JobSlot&) = delete;
};

/// Calls `work` for each index, starting them in order, on up to `--jobs` threads. Calls may nest.
/// After an exception no more are started, and the first is thrown again.
void for_each_job(std::size_t count, FunctionRef<void(std::size_t index)> work);

}  // namespace reprise
