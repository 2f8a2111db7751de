#include <reprise/world/advisers.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>

namespace reprise::world {
namespace {

// A command with no thought behind it. The rules refuse many of these.
Command blunder(const GameData& data, ProvinceId capital, Rng& rng) {
  const auto small = static_cast<std::uint8_t>(rng.below(48));
  const auto province = static_cast<ProvinceId>(rng.below(data.provinces + 1));
  const auto nation = static_cast<NationId>(rng.below(data.nations + 1));
  const std::array<Command, 10> commands{SetTax{small},
                                         SetTariff{small},
                                         StockpileOrder{GoodId{small}, 10 * (small - 12)},
                                         BuildFactory{province, RecipeId{small}},
                                         Suppress{static_cast<std::uint8_t>(small / 4)},
                                         ChooseResearch{TechId{small}},
                                         Recruit{small % 2 == 0 ? capital : province},
                                         MoveArmy{EntityId{small}, province},
                                         Ally{nation},
                                         DeclareWar{nation}};
  return commands[rng.below(commands.size())];
}

}  // namespace

std::vector<Command> play_as_bot(const World& world, const GameData& data, Rng& rng) {
  std::vector<Command> commands;
  if (rng.chance(balance::ai::bot_blunders)) {
    commands.push_back(blunder(data, world.nations[data.player].capital, rng));
  }
  if (!rng.chance(balance::ai::bot_acts)) return commands;
  const Council council{world, data, data.player, rng};
  const auto consider = [&](const Advice& advice) {
    if (advice && !objection_to(world, data, data.player, *advice)) commands.push_back(*advice);
  };
  for (const Adviser adviser : advisers()) consider(adviser(council));
  for (const Army& army : world.armies) {
    if (army.nation == data.player && !army.is_rebel) consider(advise_army(council, army, {}));
  }
  return commands;
}

}  // namespace reprise::world
