#include <reprise/run/breakpoint.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/text.hpp>
#include <reprise/platform/console.hpp>
#include <reprise/platform/crash_guard.hpp>

namespace reprise {

Breakpoint::Breakpoint(std::string_view place)
    : tick_(parse_natural(place.substr(0, place.find(':')))) {
  if (place.find(':') != std::string_view::npos) system_ = place.substr(place.find(':') + 1);
}

std::uint64_t Breakpoint::next_stop(const Run&, std::uint64_t tick) {
  return tick < tick_ ? tick_ - 1 : never;
}
void Breakpoint::on_stop(const Run&) {
  is_armed_ = true;
  if (system_.empty()) hit();
}
bool Breakpoint::watches_systems() const { return is_armed_ || tick_ == 0; }
void Breakpoint::enter_system(const Run& run, const StepName& name) {
  if (run.tick() != tick_) return;
  seen_.push_back(name.text);
  if (name.text == system_ || (tick_ == 0 && system_.empty())) hit();
}

void Breakpoint::complain_if_missed() const {
  if (was_hit_) return;
  throw Error(seen_.empty() ? formatted("--break-at: the run has no such place in tick {}", tick_)
                            : formatted("--break-at: tick {} ran {}, and no {}", tick_,
                                        joined(seen_), in_quotes(system_)));
}

void Breakpoint::hit() {
  was_hit_ = true;
  tell(formatted("stopping before tick {}{}{} (run this under a debugger, such as gdb --args)",
                 tick_, system_.empty() ? "" : ", system ", system_));
  break_into_debugger();
}

}  // namespace reprise
