// A simulation object and its state: how both are made, saved and loaded. A game's SavedGame and
// the harness both go through this, so the harness tests the very path that the game ships.
#pragma once

#include <reprise/sim/members.hpp>
#include <reprise/sim/saved_state.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/state/known.hpp>
#include <reprise/state/to_json.hpp>

#include <iterator>
#include <memory>

namespace reprise::detail {

template <class Sim>
inline constexpr bool saves_by_description = !has_save<Sim> && !HasFields<typename Sim::State> &&
                                             (!has_visit<Sim> || Described<typename Sim::State>);

template <class Sim>
constexpr std::uint32_t save_version_of() {
  if constexpr (requires { Sim::save_version; }) {
    return Sim::save_version;
  } else {
    return 1;
  }
}

template <class Sim>
std::vector<Migration> migrations_of() {
  if constexpr (has_migrations<Sim>) {
    return Sim::migrations();
  } else {
    return {};
  }
}

/// `apply` and `check` may return nothing, whether all is well, or a reason (empty for none).
template <class Call>
std::optional<std::string> as_reason(Call call, [[maybe_unused]] const char* if_false) {
  using Result = decltype(call());
  if constexpr (std::is_void_v<Result>) {
    call();
    return std::nullopt;
  } else if constexpr (std::is_same_v<Result, bool>) {
    return call() ? std::nullopt : std::optional<std::string>(if_false);
  } else if constexpr (std::is_same_v<Result, std::string>) {
    std::string reason = call();
    return reason.empty() ? std::nullopt : std::optional(std::move(reason));
  } else {
    return std::optional<std::string>(call());
  }
}

template <class Sim>
class Session {
 public:
  using State = typename Sim::State;
  using Config = typename ConfigOf<Sim>::type;

  /// Has no state until `create` or `load`. `config` is null for the defaults.
  explicit Session(const Json& config)
      : config_(config.is_null() ? Config{}
                                 : from_json<Config>(config, Missing::keeps_its_default)),
        sim_(make_sim(config_)) {}

  Sim& sim() { return sim_; }
  State& state() { return *state_; }

  void create(std::uint64_t seed) {
    if constexpr (requires { sim_.create(seed, config_); }) {
      hold([&] { return sim_.create(seed, config_); });
    } else {
      hold([&] { return sim_.create(seed); });
    }
  }

  /// `seed` is the save's, for a state that must be created before it can be filled.
  void load([[maybe_unused]] const SavedState& saved, [[maybe_unused]] std::uint64_t seed) {
    if constexpr (has_save<Sim>) {
      saved.check();
      if constexpr (loads_into_a_state) create(seed);
    } else if constexpr (saves_by_description<Sim>) {
      if constexpr (std::default_initializable<State>) {
        state_ = std::make_unique<State>();
      } else {
        saved.check();
        create(seed);
      }
    }
    load_in_place(saved);
  }

  /// Keeps the simulation object, and the state too unless the game's `load` makes a new one.
  void load_in_place([[maybe_unused]] const SavedState& saved) {
    if constexpr (has_save<Sim>) {
      saved.with_bytes([&](std::string_view bytes) {
        if constexpr (loads_into_a_state) {
          sim_.load(*state_, bytes);
        } else {
          state_.reset();  // First, since a game may allow only one.
          hold([&] { return sim_.load(bytes); });
        }
      });
    } else if constexpr (saves_by_description<Sim>) {
      saved.load(state_.get(), type_of<State>());
    }
  }

  void heal() {
    if constexpr (has_heal<Sim>) sim_.heal(*state_);
  }

  Violation check() {
    if constexpr (has_check<Sim>) {
      return as_reason([&] { return sim_.check(*state_); }, "check() returned false");
    } else {
      return std::nullopt;
    }
  }

  SavedState save([[maybe_unused]] const SaveOptions& options = {}) {
    if constexpr (has_save<Sim>) {
      auto bytes = sim_.save(*state_);
      static_assert(sizeof(*std::data(bytes)) == 1, "reprise: save() must return bytes");
      if constexpr (std::is_same_v<decltype(bytes), std::string>) {
        return SavedState::of_bytes(std::move(bytes));
      } else {
        return SavedState::of_bytes(
            {reinterpret_cast<const char*>(std::data(bytes)), std::size(bytes)});
      }
    } else if constexpr (saves_by_description<Sim>) {
      return SavedState::of(state_.get(), type_of<State>(), options);
    } else {
      return {};
    }
  }

 private:
  static constexpr bool loads_into_a_state =
      requires(Sim& sim, State& state, std::string_view bytes) { sim.load(state, bytes); };

  static Sim make_sim([[maybe_unused]] const Config& config) {
    if constexpr (!std::is_aggregate_v<Sim> && std::is_constructible_v<Sim, const Config&>) {
      return Sim(config);
    } else {
      return Sim{};
    }
  }

  // The state is built in place, so it need not be movable.
  template <class Make>
  void hold(Make make) {
    if constexpr (std::is_same_v<decltype(make()), std::unique_ptr<State>>) {
      state_ = make();
      if (!state_) throw Error("the simulation returned no state");
    } else {
      state_.reset(new State(make()));  // NOLINT(modernize-make-unique): that would move it.
    }
  }

  Config config_;
  Sim sim_;
  std::unique_ptr<State> state_;
};

}  // namespace reprise::detail
