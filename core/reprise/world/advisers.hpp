// How the AI and the bot decide. Advisers only read the world; commands change it.
#pragma once

#include <reprise/world/commands.hpp>

#include <span>

namespace reprise::world {

struct Council {
  const World& world;
  const GameData& data;
  NationId id;
  Rng& rng;

  const Nation& nation() const { return world.nations[id]; }
  const Realm& realm() const { return world.realm(id); }
};

using Advice = std::optional<Command>;
using Adviser = Advice (*)(const Council& council);

/// One for each command but MoveArmy. Each is meant to be asked once a month.
std::span<const Adviser> advisers();

/// `invaded` is a province of the nation's that an enemy is making for.
Advice advise_army(const Council& council, const Army& army, std::optional<ProvinceId> invaded);

/// A day's play for the player's nation: mostly good advice, and now and then a blunder.
std::vector<Command> play_as_bot(const World& world, const GameData& data, Rng& rng);

}  // namespace reprise::world
