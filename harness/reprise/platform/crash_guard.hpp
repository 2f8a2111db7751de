// Says where a simulation was when it crashed, hung or ended the process. The runner keeps the
// RunPosition up to date, and a signal handler or a watchdog thread reports it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace reprise {

/// Where the runner is. One for the process, since a signal handler can be handed nothing.
struct RunPosition {
  std::atomic<bool> is_running{false};
  std::atomic<std::uint64_t> tick{0};
  std::atomic<std::uint32_t> heartbeat{0};  ///< Each change restarts the time-out.
  std::array<char, 96> system{};

  void set_system(std::string_view name);
};

RunPosition& run_position();

/// Marks a stretch in which the simulation's own code runs, outside any tick, as `system`.
class GuardedCode {
 public:
  GuardedCode(std::uint64_t tick, std::string_view system);
  ~GuardedCode() { run_position().is_running = was_running_; }
  GuardedCode(const GuardedCode&) = delete;
  GuardedCode& operator=(const GuardedCode&) = delete;

 private:
  bool was_running_;
};

/// From now on, a crash or an exit during a run is reported: as the last line of a trace on
/// `trace`, or in words on standard error if that is null. So is a tick that takes over
/// `timeout_seconds` (0 for no limit), which ends the process. Only the first call counts.
void guard_against_crashes(std::FILE* trace, std::uint64_t timeout_seconds);

/// Makes the time-out hold for what runs as the process exits, such as a static's destructor. This
/// one is used if the process has replayed nothing, and so has none yet.
void guard_the_exit(std::uint64_t timeout_seconds);

/// Stops in the debugger. With none attached, it ends the process.
void break_into_debugger();

}  // namespace reprise
