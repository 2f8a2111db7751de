#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace reprise {

/// Told when each system of a tick starts and ends.
class SystemObserver {
 public:
  virtual void enter_system(std::string_view name) = 0;
  virtual void leave_system() = 0;

 protected:
  ~SystemObserver() = default;
};

/// One step of a simulation. Use it from the thread that was given it.
class Tick {
 public:
  explicit Tick(std::uint64_t number, SystemObserver* observer = nullptr)
      : number_(number), observer_(observer) {}

  /// Ticks count from 1.
  std::uint64_t number() const { return number_; }

  /// Runs `body` under a name that reports can point to.
  template <class Body>
  void system(std::string_view name, Body&& body) {
    if (observer_ != nullptr) [[unlikely]]
      observer_->enter_system(name);
    std::forward<Body>(body)();
    if (observer_ != nullptr) [[unlikely]]
      observer_->leave_system();
  }

  /// The same with no lambda. A system that is not ended ends with the tick.
  void begin_system(std::string_view name) {
    if (observer_ == nullptr) return;
    observer_->enter_system(name);
    ++begun_;
  }
  void end_system() {
    if (begun_ == 0) return;
    --begun_;
    observer_->leave_system();
  }

 private:
  std::uint64_t number_;
  SystemObserver* observer_;
  unsigned begun_ = 0;
};

}  // namespace reprise
