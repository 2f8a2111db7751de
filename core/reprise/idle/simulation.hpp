#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/idle/production.hpp>
#include <reprise/sim/series.hpp>

#include <array>

namespace reprise::idle {

struct IdleConfig {
  Json spec;  ///< Null for the game that is built in.
};
BOOST_DESCRIBE_STRUCT(IdleConfig, (), (spec))

/// An idle game for the harness. A tick is one second of play, and ends in a commit.
class IdleSim {
 public:
  static constexpr std::string_view name = "idle";
  static constexpr std::array rates{"1", "1/10", "1/60", "1/144", "jitter"};
  static constexpr double tolerance = 1e-9;
  using State = IdleState;
  using Input = IdleInput;
  using Config = IdleConfig;

  explicit IdleSim(const Config& config = {});

  /// The seed sets the time of day.
  State create(std::uint64_t seed, const Config& config = {}) const;
  Refusal apply(State& state, const Input& input);
  void tick(State& state, Tick& tick);
  /// The same play in one catch-up.
  void advance(State& state, std::uint64_t ticks);
  void frame(const State& state, double between);
  std::optional<Input> bot(const State& state, Rng& rng) const;
  void heal(State& state) const { align_state(*game_, state); }
  Violation check(const State& state) const { return check_state(*game_, state); }
  void series(const State& state, Series& series) const;
  /// Knows economy specs, idle games and Lattice saves.
  static std::optional<std::string> check_file(const Json& json);

  const Game& game() const { return *game_; }
  /// What the last frame showed.
  const economy::Stocks& shown() const { return shown_; }

 private:
  void shift_clock(State& state, double seconds);

  std::shared_ptr<const Game> game_;
  Production production_;
  economy::Stocks shown_;
};

}  // namespace reprise::idle
