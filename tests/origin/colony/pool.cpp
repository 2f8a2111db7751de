#include <pthread.h>
#include <semaphore.h>

#include "world.hpp"

namespace colony {
namespace {

constexpr int worker_count = 2;

struct Worker {
  sem_t has_job, is_done;
  World* world;
  void (*job)(World&, int, int);
  int begin, end;
};

void wait_for(sem_t& semaphore) {
  // A signal may cut the wait short.
  while (sem_wait(&semaphore) != 0) {
  }
}

void* work(void* argument) {
  Worker& worker = *static_cast<Worker*>(argument);
  for (;;) {
    wait_for(worker.has_job);
    worker.job(*worker.world, worker.begin, worker.end);
    sem_post(&worker.is_done);
  }
}

Worker* start_workers() {
  static Worker workers[worker_count];
  for (int i = 0; i < worker_count; ++i) {
    Worker& worker = workers[i];
    sem_init(&worker.has_job, 0, 0);
    sem_init(&worker.is_done, 0, 0);
    worker.begin = tile_count * i / worker_count;
    worker.end = tile_count * (i + 1) / worker_count;
    pthread_t thread;
    if (pthread_create(&thread, nullptr, work, &worker) != 0) __builtin_abort();
    pthread_detach(thread);
  }
  return workers;
}

}  // namespace

void for_tiles(World& world, void (*job)(World&, int, int)) {
  static Worker* const workers = start_workers();
  for (int i = 0; i < worker_count; ++i) {
    workers[i].world = &world;
    workers[i].job = job;
    sem_post(&workers[i].has_job);
  }
  for (int i = 0; i < worker_count; ++i) wait_for(workers[i].is_done);
}

}  // namespace colony
