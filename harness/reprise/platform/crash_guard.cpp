#include <reprise/platform/crash_guard.hpp>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>

#ifdef _WIN32
#include <intrin.h>
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

namespace reprise {
namespace {

RunPosition the_position;
int trace_descriptor = -1;
int guarded_process = 0;
std::atomic<bool> is_exiting = false;

// A game may fork, and how its children end is its own business.
bool is_in_a_run() { return the_position.is_running && getpid() == guarded_process; }

// Allocates nothing: the heap may be what broke.
void report_stop(const char* cause) {
  if (!is_in_a_run() || !the_position.is_running.exchange(false)) return;
  std::array<char, 96> system = the_position.system;
  for (char& letter : system) {
    const auto code = static_cast<unsigned char>(letter);
    if (code != 0 && (code < 0x20 || code > 0x7e || code == '"' || code == '\\')) letter = '?';
  }
  std::array<char, 320> line{};
  const auto tick = static_cast<unsigned long long>(the_position.tick.load());
  const int size =
      trace_descriptor >= 0
          ? std::snprintf(
                line.data(), line.size(),
                "\n{\"end\":{\"failure\":{\"tick\":%llu,\"system\":\"%s\",\"cause\":\"%s\"}}}\n",
                tick, system.data(), cause)
          : std::snprintf(line.data(), line.size(), "the simulation %s at tick %llu%s%s\n", cause,
                          tick, system[0] != 0 ? ", system " : "", system.data());
  [[maybe_unused]] const auto written =
      write(trace_descriptor >= 0 ? trace_descriptor : 2, line.data(), static_cast<unsigned>(size));
}

const char* cause_of(int signal) {
  switch (signal) {
    case SIGSEGV: return "crashed (segmentation fault)";
    case SIGABRT: return "crashed (abort)";
    case SIGFPE: return "crashed (arithmetic fault)";
    case SIGILL: return "crashed (illegal instruction)";
    default: return "crashed";
  }
}

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

void on_signal(int signal) {
  report_stop(cause_of(signal));
  std::_Exit(1);
}

void catch_signals() {
  for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL}) std::signal(signal, on_signal);
}

#else

std::array<struct sigaction, NSIG> earlier_actions;

// Hands the signal on, so that a sanitizer's report or a core dump still follows.
void on_signal(int signal) {
  report_stop(cause_of(signal));
  sigaction(signal, &earlier_actions[signal], nullptr);
  raise(signal);
}

void catch_signals() {
  static std::array<char, 1 << 16> spare_stack;  // For when the fault is a stack overflow.
  stack_t stack{};
  stack.ss_sp = spare_stack.data();
  stack.ss_size = spare_stack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) {
    sigaction(signal, &action, &earlier_actions[signal]);
  }
}

#endif

// Counts its own wakings and not the clock, so that a suspended machine is no hang.
[[maybe_unused]] void watch_for_hang(std::uint64_t timeout_seconds) {
  constexpr std::uint64_t polls_per_second = 4;
  std::pair<std::uint64_t, std::uint32_t> last{};
  for (std::uint64_t still = 0; still / polls_per_second < timeout_seconds;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1000 / polls_per_second));
    const std::pair now{the_position.tick.load(), the_position.heartbeat.load()};
    still = (the_position.is_running || is_exiting) && now == last ? still + 1 : 0;
    last = now;
  }
  if (is_exiting) {
    constexpr std::string_view line = "the program hung as it exited (longer than --timeout)\n";
    [[maybe_unused]] const auto written = write(2, line.data(), static_cast<unsigned>(line.size()));
  }
  report_stop("hung (one tick took longer than --timeout)");
  std::_Exit(1);
}

void start_watchdog([[maybe_unused]] std::uint64_t timeout_seconds) {
#ifndef __EMSCRIPTEN__
  if (timeout_seconds > 0) std::thread(watch_for_hang, timeout_seconds).detach();
#endif
}

}  // namespace

void RunPosition::set_system(std::string_view name) {
  const std::size_t size = name.copy(system.data(), system.size() - 1);
  system[size] = 0;
}

RunPosition& run_position() { return the_position; }

GuardedCode::GuardedCode(std::uint64_t tick, std::string_view system) {
  the_position.tick = tick;
  the_position.set_system(system);
  ++the_position.heartbeat;
  was_running_ = the_position.is_running.exchange(true);
}

void guard_the_exit(std::uint64_t timeout_seconds) {
  if (guarded_process != 0) {
    is_exiting = true;
    return;
  }
  // Not until then, since the caller of reprise::main may have more to do.
  static const std::uint64_t timeout = timeout_seconds;
  std::atexit([] {
    is_exiting = true;
    start_watchdog(timeout);
  });
}

void guard_against_crashes(std::FILE* trace, std::uint64_t timeout_seconds) {
  if (guarded_process != 0) return;
  guarded_process = getpid();
  trace_descriptor = trace != nullptr ? fileno(trace) : -1;
  catch_signals();
  std::atexit([] {
    if (!is_in_a_run()) return;
    report_stop("ended the process");
    std::_Exit(1);
  });
  start_watchdog(timeout_seconds);
}

void break_into_debugger() {
#ifdef _WIN32
  __debugbreak();
#else
  std::raise(SIGTRAP);
#endif
}

}  // namespace reprise
