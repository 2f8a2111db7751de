// All that it takes to put the game in game/ under the harness, and to show it to the recorder.
#pragma once

#include "game/game.hpp"

#include <reprise/base/rng.hpp>
#include <reprise/base/tick.hpp>
#include <reprise/state/bytes.hpp>
#include <reprise/state/visitor.hpp>

// A double holds every Fixed exactly, and reads better in a report than its raw bits.
template <>
struct reprise::Adapter<marches::Fixed> {
  static double to(marches::Fixed number) { return static_cast<double>(number.raw()) / 65536; }
};

struct MarchesSim {
  static constexpr std::string_view name = "marches";
  static constexpr unsigned workers = 2;
  using State = marches::Game;
  using Input = reprise::Bytes;

  static State create(std::uint64_t seed) { return State(static_cast<std::uint32_t>(seed)); }
  static void set_workers(State& game, unsigned count) { game.set_threads(count); }
  static bool apply(State& game, const Input& command) { return game.execute(command.data); }

  static void tick(State& game, reprise::Tick& tick) {
    tick.system("harvest", [&] { game.harvest(); });
    tick.system("march", [&] { game.march(); });
    tick.system("besiege", [&] { game.besiege(); });
  }

  static void visit(const State& game, reprise::Visitor& state) {
    state.field("day", game.day());
    state.field("dice", game.dice().state());
    state.list("towns", game.towns(), [&](const marches::Town& town) {
      state.field("owner", town.owner());
      state.field("grain", town.grain());
      state.field("walls", town.walls());
      state.field("dice", town.dice().state());
    });
    state.list("armies", game.armies(), [&](const marches::Army& army) {
      state.field("home", army.home().id());
      state.field("target", army.target().id());
      state.field("miles_left", army.miles_left());
      state.field("strength", army.strength());
    });
  }

  static std::string save(const State& game) { return game.serialize(); }
  static std::unique_ptr<State> load(std::string_view bytes) { return State::deserialize(bytes); }

  static std::optional<Input> bot(const State&, reprise::Rng& rng) {
    if (!rng.chance(0.25)) return std::nullopt;
    const auto town = static_cast<char>(rng.below(State::town_count));
    const auto target = static_cast<char>(rng.below(State::town_count));
    return Input{town == target ? std::string{'W', town} : std::string{'M', town, target}};
  }
};
