#include <reprise/base/strict_fp.hpp>
#include <reprise/idle/actions.hpp>
#include <reprise/idle/bot.hpp>

#include <array>

namespace reprise::idle {
namespace {

/// From a second to a few days, short ones being the more likely.
double some_seconds(Rng& rng) {
  constexpr std::array<std::uint32_t, 5> longest{5, 60, 600, 14'400, 300'000};
  const std::uint32_t bound = longest[rng.below(longest.size())];
  return 1 + rng.below(bound);
}

std::optional<IdleInput> choose_purchase(const Game& game, const IdleState& state, Rng& rng) {
  if (game.shop.empty()) return std::nullopt;
  const std::size_t item = rng.below(game.shop.size());
  const std::uint64_t most = affordable(game, state, item);
  // Players do press a button that they cannot pay for.
  if (most == 0 && !rng.chance(0.05)) return std::nullopt;
  Amount amount = most >= 10 ? Amount::ten : Amount::one;
  if (rng.chance(0.25)) amount = Amount::max;
  return Buy{game.economy.name(game.shop[item].node), amount};
}

}  // namespace

std::optional<IdleInput> choose_input(const Game& game, const IdleState& state, Rng& rng) {
  const int roll = rng.below(1000);
  if (roll < 60) return choose_purchase(game, state, rng);
  if (roll < 75 && !state.lamps.empty()) {
    const Lamp& lamp = state.lamps[rng.below(state.lamps.size())];
    if (lamp.out_since) return Relight{lamp.id};
  }
  if (roll >= 997) return Away{some_seconds(rng)};
  if (roll >= 995) return ShiftClock{roll == 995 ? -some_seconds(rng) : some_seconds(rng)};
  if (roll >= 993 && prestige_gain(game, state) >= 1) return Prestige{};
  return std::nullopt;
}

}  // namespace reprise::idle
