// The library that a replay loads in order to record a step: it starts and stops the stepping of
// each thread. Threads take turns, an instruction at a time, so they share one graph.
#include "stepper/machine.hpp"

#include <dirent.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>

namespace reprise::stepper {
namespace {

constexpr std::uint64_t guarded_page = 4096;
constexpr std::size_t handler_stack_size = 256 << 10;
// A game whose state is its save writes all of it in each visit.
constexpr std::uint64_t least_instructions_of_visits = 12'000'000;
// With Order::near_address, a thread runs freely again after this many that touch nothing near.
constexpr std::uint64_t instructions_after_a_touch = 50'000;
// A fault takes about as long as this many, and counts against the budget so.
constexpr std::uint64_t instructions_per_fault = 100;
// Marks need their nodes even after a step or a visit that used up its own.
constexpr std::uint64_t nodes_kept_for_marks = 8 * most_marks;

enum class Phase { off, step, visit };

Order order;
std::atomic<Phase> phase = Phase::off;
std::atomic_flag turn;
std::uint64_t instructions_of_visits = 0;
struct sigaction earlier_fault_action;
std::array<int, 2> peek_pipe{};

struct Thread {
  Machine* machine;
  void* handler_stack;
  bool is_visiting;
};
thread_local Thread self;

class Turn {
 public:
  Turn() {
    while (turn.test_and_set(std::memory_order_acquire)) sched_yield();
  }
  ~Turn() { turn.clear(std::memory_order_release); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
};

// The game goes on using its stack while it is stepped, so the stepper needs another. The first
// signal installs that, and the second is handled on it.
int step_signal() { return SIGRTMAX - 3; }
int second_signal() { return SIGRTMAX - 4; }

sigset_t both_signals() {
  sigset_t both;
  sigemptyset(&both);
  sigaddset(&both, step_signal());
  sigaddset(&both, second_signal());
  return both;
}

template <class Function>
std::uint64_t address_of(Function* function) {
  return reinterpret_cast<std::uint64_t>(function);
}

// It starts early, so that a loop over an array is caught on its way to the element.
std::uint64_t first_near() { return order.near_address - 512; }
std::uint64_t last_near() { return order.near_address + 63; }
bool is_near(std::uint64_t address) { return address >= first_near() && address <= last_near(); }

std::uint64_t first_guarded() { return first_near() / guarded_page * guarded_page; }
bool is_guarded(std::uint64_t address) {
  return address >= first_guarded() && address / guarded_page <= last_near() / guarded_page;
}

void guard(bool is_on) {
  if (order.near_address == 0) return;
  // Only a page that can be written is changed, so that it is left as it was found.
  static std::array<bool, 2> is_protected;
  for (std::size_t i = 0; i < is_protected.size(); ++i) {
    char* const page = memory_at<char>(first_guarded() + i * guarded_page);
    if (is_on == is_protected[i] || !is_guarded(address_of(page))) continue;
    if (is_on && write(peek_pipe[1], page, 1) != 1) continue;
    if (char byte = 0; is_on && read(peek_pipe[0], page, 1) != 1) {
      [[maybe_unused]] const ssize_t emptied = read(peek_pipe[0], &byte, 1);
      continue;
    }
    is_protected[i] = is_on;
    mprotect(page, guarded_page, is_on ? PROT_NONE : PROT_READ | PROT_WRITE);
  }
}

void add_note(const Position& at, NodeKind kind, std::uint64_t name, const void* value,
              unsigned size) {
  if (!has_room(0)) return;
  Bytes bytes;
  load(at, {.address = address_of(value), .is_local = true}, size, bytes);
  const Slice source = slice_of(at, bytes, 0, size);
  node_at(add_node(at, kind, bytes.number(0, size), size, {source}).node).address = name;
}

// A stepped thread never enters these two: it is known by its address that it has called one.
[[gnu::noinline]] void note(NodeKind kind, std::uint64_t name, const void* value, unsigned size) {
  if (kind == NodeKind::draw) return;
  const Turn mine;
  add_note({}, kind, name, value, size);
}

[[gnu::noinline]] void stop() {
  const Turn mine;
  phase = Phase::off;
  self.is_visiting = false;
  guard(false);
}

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
};

void* run_new_thread(void* start) {
  const auto [function, argument] = *static_cast<ThreadStart*>(start);
  // It has the mask of the handler that started it.
  const sigset_t ours = both_signals();
  pthread_sigmask(SIG_UNBLOCK, &ours, nullptr);
  raise(step_signal());
  return function(argument);
}

// Unlike a thread that clone makes in a copied instruction, this one starts in the game's code.
void create_thread(Machine& machine) {
  ThreadStart* start = nullptr;
  {
    const Turn mine;
    start = static_cast<ThreadStart*>(allocate(sizeof(ThreadStart)));
  }
  *start = {memory_at<void*(void*)>(argument(machine, 2)), memory_at<void>(argument(machine, 3))};
  const int error =
      pthread_create(memory_at<pthread_t>(argument(machine, 0)),
                     memory_at<pthread_attr_t>(argument(machine, 1)), run_new_thread, start);
  const Turn mine;
  return_from_call(machine, static_cast<std::uint64_t>(error));
}

std::uint64_t most_instructions_of_visits() {
  return std::max(least_instructions_of_visits, 3 * order.most_instructions);
}

bool may_step() {
  if (self.is_visiting)
    return ++instructions_of_visits < most_instructions_of_visits() &&
           has_room(nodes_kept_for_marks);
  RecordHeader& header = record_header();
  if (phase != Phase::step || header.is_over_budget) return false;
  header.is_over_budget = ++header.instructions > order.most_instructions ||
                          !has_room(nodes_kept_for_marks + most_instructions_of_visits() / 4);
  return !header.is_over_budget;
}

void step_until_stopped(Machine& machine) {
  // After a fault that is not near, the thread runs just that instruction here.
  for (std::uint64_t since_touch = instructions_after_a_touch;; ++since_touch) {
    const std::uint64_t next = next_address(machine);
    if (next == address_of(stop)) return;
    if (next == address_of(pthread_create)) {
      create_thread(machine);
      continue;
    }
    Stepped stepped = Stepped::ran;
    {
      const Turn mine;
      if (!may_step()) return;
      if (order.near_address != 0 && !self.is_visiting) {
        guard(since_touch > instructions_after_a_touch);
        if (since_touch > instructions_after_a_touch) return;
      }
      if (next == address_of(note)) {
        add_note(position_of(machine), static_cast<NodeKind>(argument(machine, 0)),
                 argument(machine, 1), memory_at<void>(argument(machine, 2)),
                 static_cast<unsigned>(argument(machine, 3)));
        return_from_call(machine, 0);
        continue;
      }
      std::uint64_t touched = 0;
      stepped = step(machine, touched);
      if (is_near(touched)) since_touch = 0;
      if (stepped == Stepped::unsupported) {
        record_header().unsupported_site = position_of(machine).site;
        return;
      }
    }
    if (stepped == Stepped::system_call) make_system_call(machine);
    if (stepped == Stepped::waits) sched_yield();
  }
}

// The calls that were open before the stepping began.
void add_open_calls(Machine& machine) {
  std::array<void*, 64> addresses{};
  void** const end = addresses.data() + backtrace(addresses.data(), addresses.size());
  void** const interrupted =
      std::find(addresses.data(), end, memory_at<void>(next_address(machine)));
  const Turn mine;
  std::uint32_t frame = 0;
  for (void** each = end - 1; each > interrupted && has_room(0); --each)
    frame = add_frame({.return_address = address_of(*each), .caller = frame});
  position_of(machine) = {.frame = frame};
}

void on_step_signal(int, siginfo_t*, void* interrupted) {
  if (self.machine == nullptr) {
    const Turn mine;
    if (!has_room(0)) return;
    self.machine = make_machine();
    self.handler_stack = allocate(handler_stack_size);
  }
  static_cast<ucontext_t*>(interrupted)->uc_stack = {.ss_sp = self.handler_stack,
                                                     .ss_size = handler_stack_size};
  raise(second_signal());
}

void on_second_signal(int, siginfo_t*, void* interrupted) {
  auto& context = *static_cast<ucontext_t*>(interrupted);
  take_registers(*self.machine, context);
  add_open_calls(*self.machine);
  step_until_stopped(*self.machine);
  give_registers(*self.machine, context);
}

void on_fault(int signal, siginfo_t* fault, void*) {
  if (phase != Phase::step || !is_guarded(address_of(fault->si_addr))) {
    sigaction(signal, &earlier_fault_action, nullptr);  // It strikes again, for the game's handler.
    return;
  }
  const Turn mine;
  record_header().instructions += instructions_per_fault;
  guard(false);
  raise(step_signal());
}

void signal_other_threads() {
  const int folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
    for (ssize_t offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + offset);
      const long thread = std::strtol(entry->d_name, nullptr, 10);
      if (thread != 0 && thread != gettid()) syscall(SYS_tgkill, getpid(), thread, step_signal());
      offset += entry->d_reclen;
    }
  }
  close(folder);
}

void start_step() {
  phase = Phase::step;
  if (order.near_address != 0) {
    const Turn mine;
    guard(true);
    return;
  }
  signal_other_threads();
  raise(step_signal());
}

void start_visit() {
  phase = Phase::visit;
  self.is_visiting = true;
  raise(step_signal());
}

// A system call reports a bad address, where a read would crash.
bool peek(Location location, std::uint64_t& value) {
  value = 0;
  const ssize_t size = write(peek_pipe[1], memory_at<void>(location.address), location.size);
  return size > 0 && read(peek_pipe[0], &value, static_cast<std::size_t>(size)) == size;
}

bool prepare(const Order& given) {
  order = given;
  record_header().fill_byte = order.fill_byte;
  // Its first call loads the unwinder, which a signal handler must not do.
  std::array<void*, 1> ignored{};
  backtrace(ignored.data(), ignored.size());
  struct sigaction action{};
  action.sa_mask = both_signals();
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = on_step_signal;
  sigaction(step_signal(), &action, nullptr);
  action.sa_flags |= SA_ONSTACK;
  action.sa_sigaction = on_second_signal;
  sigaction(second_signal(), &action, nullptr);
  action.sa_sigaction = on_fault;
  if (order.near_address != 0) sigaction(SIGSEGV, &action, &earlier_fault_action);
  return pipe2(peek_pipe.data(), O_CLOEXEC) == 0 &&
         prepare_graph(order.most_instructions + most_instructions_of_visits() / 2) &&
         prepare_machines();
}

bool finish(const char* path) {
  const Turn mine;
  return write_record(path);
}

}  // namespace
}  // namespace reprise::stepper

extern "C" [[gnu::visibility("default")]] const reprise::execution::Stepper reprise_stepper{
    reprise::stepper::prepare, reprise::stepper::start_step, reprise::stepper::start_visit,
    reprise::stepper::stop,    reprise::stepper::note,       reprise::stepper::peek,
    reprise::stepper::finish};
