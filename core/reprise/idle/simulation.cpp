#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/economy/lattice.hpp>
#include <reprise/economy/spec_file.hpp>
#include <reprise/idle/actions.hpp>
#include <reprise/idle/bot.hpp>
#include <reprise/idle/simulation.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::idle {
namespace {

// Late in 2023, at a dawn of the default game.
constexpr std::int64_t first_clock_ms = 1'699'999'200'000;

std::string size_of(const economy::Economy& graph) {
  return formatted("{}, {}, depth {}", counted(graph.nodes().size(), "node"),
                   counted(graph.edges().size(), "edge"), graph.depth());
}

}  // namespace

IdleSim::IdleSim(const Config& config)
    : game_(config.spec.is_null() ? default_game()
                                  : std::make_shared<const Game>(read_game(config.spec))),
      production_(*game_) {}

IdleState IdleSim::create(std::uint64_t seed, const Config& /*config*/) const {
  State state;
  state.clock_ms = first_clock_ms;
  if (game_->day) {
    const auto seconds = static_cast<std::uint64_t>(game_->day->length_ms / 1000);
    state.clock_ms += static_cast<std::int64_t>(mix_bits(seed) % seconds) * 1000;
  }
  state.ledger.at_ms = economy::EpochMillis(static_cast<double>(state.clock_ms));
  start_afresh(*game_, state);
  return state;
}

void IdleSim::shift_clock(State& state, double seconds) {
  const double clock_ms = static_cast<double>(state.clock_ms) + std::floor(seconds * 1000 + 0.5);
  if (!(clock_ms >= 0 && clock_ms <= static_cast<double>(last_clock_ms))) {
    throw Error("the clock must stay between the years 1970 and 275,760");
  }
  production_.settle(state, static_cast<std::int64_t>(clock_ms), Presence::away);
}

Refusal IdleSim::apply(State& state, const Input& input) {
  State next = state;
  try {
    std::visit(
        [&]<class Action>(const Action& action) {
          if constexpr (std::is_same_v<Action, Away>) {
            if (action.seconds < 0) throw Error("an absence cannot be negative: use ShiftClock");
          }
          if constexpr (std::is_same_v<Action, Away> || std::is_same_v<Action, ShiftClock>) {
            shift_clock(next, action.seconds);
          } else {
            act(*game_, next, action);
          }
        },
        input);
    production_.expect_playable(next.ledger);
  } catch (const Error& error) {
    return error.what();
  }
  next.halted.reset();
  state = std::move(next);
  return std::nullopt;
}

void IdleSim::tick(State& state, Tick& tick) {
  tick.system("production", [&] { advance(state, 1); });
}

void IdleSim::advance(State& state, std::uint64_t ticks) {
  const std::int64_t left_ms = last_clock_ms - state.clock_ms;
  ticks = std::min(ticks, static_cast<std::uint64_t>(left_ms / 1000));
  const std::int64_t clock_ms = state.clock_ms + static_cast<std::int64_t>(ticks) * 1000;
  if (!state.halted) {
    try {
      return production_.settle(state, clock_ms, Presence::playing);
    } catch (const Error& error) {
      // Halving finds the last second that single ticks would have reached.
      if (ticks > 1) {
        advance(state, ticks / 2);
        return advance(state, ticks - ticks / 2);
      }
      state.halted = error.what();
    }
  }
  state.clock_ms = clock_ms;
  state.ledger.at_ms =
      std::max(state.ledger.at_ms, economy::EpochMillis(static_cast<double>(clock_ms)));
}

void IdleSim::frame(const State& state, double between) {
  if (!state.halted) {
    const economy::EpochMillis now(static_cast<double>(state.clock_ms) + between * 1000);
    if (production_.project(state.ledger, now, shown_)) return;
  }
  shown_ = state.ledger.stocks;
}

std::optional<IdleInput> IdleSim::bot(const State& state, Rng& rng) const {
  return choose_input(*game_, state, rng);
}

void IdleSim::series(const State& state, Series& series) const {
  const double* stock = state.ledger.stocks.data();
  for (const std::string& node : game_->economy.nodes()) series.add(node, *stock++);
  const economy::GateRatios ratios = production_.gates_at(state.ledger);
  const double* ratio = ratios.data();
  for (const std::string& gate : game_->economy.gates()) series.add("gate." + gate, *ratio++);
}

std::optional<std::string> IdleSim::check_file(const Json& json) {
  if (economy::is_lattice_save(json)) {
    return "a Lattice save with " + counted(economy::read_lattice_save(json).names.size(), "stock");
  }
  if (json.find("nodes") == nullptr && json.find("edges") == nullptr) return std::nullopt;
  if (has_game_keys(json)) return "an idle game with " + size_of(read_game(json).economy);
  return "an economy with " + size_of(economy::read_economy(json).economy);
}

}  // namespace reprise::idle
