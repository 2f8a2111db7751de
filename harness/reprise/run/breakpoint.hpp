// Stops a replay in the debugger, just before a tick or one of its systems, for `run --break-at`.
#pragma once

#include <reprise/run/runner.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class Breakpoint final : public RunObserver {
 public:
  /// `place` is TICK or TICK:SYSTEM. Throws Error.
  explicit Breakpoint(std::string_view place);

  std::uint64_t next_stop(const Run& run, std::uint64_t tick) override;
  void on_stop(const Run& run) override;
  bool watches_systems() const override;
  void enter_system(const Run& run, const StepName& name) override;

  /// After the run. Throws Error, with the systems that did run, if it never came to the place.
  void complain_if_missed() const;

 private:
  void hit();

  std::uint64_t tick_;
  std::string system_;
  std::vector<std::string> seen_;  // The steps of that tick.
  bool is_armed_ = false;          // The tick before it has run.
  bool was_hit_ = false;
};

}  // namespace reprise
