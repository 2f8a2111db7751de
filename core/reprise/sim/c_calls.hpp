// Internal: calls into a game in C, and the handles of reprise.h that it is given. The harness and
// the recorder share these.
#pragma once

#include <reprise/reprise.h>
#include <reprise/base/rng.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/json/json.hpp>
#include <reprise/state/visitor.hpp>

#include <exception>
#include <set>
#include <string>

namespace reprise {

/// Keeps an exception out of the game's frames, to be thrown once they have gone.
class HeldException {
 public:
  /// After a failure it does nothing more.
  template <class Action>
  void attempt(Action action) noexcept {
    try {
      if (!held_) action();
    } catch (...) {
      held_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (held_) std::rethrow_exception(held_);
  }

 private:
  std::exception_ptr held_;
};

/// NULL is the empty text.
inline std::string_view text_from_c(const char* text) { return text != nullptr ? text : ""; }

/// Throws Error if a member that it needs is missing.
void expect_usable(const reprise_sim& sim);

/// Through its `visit`, or else as the bytes of its save.
void visit_c_game(const reprise_sim& sim, const void* game, Visitor& visitor);
std::string save_c_game(const reprise_sim& sim, const void* game);

}  // namespace reprise

struct reprise_tick {
  reprise::Tick tick;
  reprise::HeldException failure{};
};

struct reprise_config {
  const reprise::Json& json;
  std::set<std::string> asked{};
  reprise::HeldException failure{};
};

struct reprise_bot {
  reprise::Rng& rng;
  reprise::FunctionRef<void(reprise::Json)> give;
  reprise::HeldException failure{};
};
