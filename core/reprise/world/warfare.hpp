// How armies are raised, and how wars begin and end. systems/war.cpp fights them.
#pragma once

#include <reprise/world/world.hpp>

#include <algorithm>

namespace reprise::world {

constexpr Camp enemy_of(Camp camp) { return Camp{static_cast<std::uint64_t>(camp) ^ 1}; }
constexpr Side side_of(Camp camp) {
  return static_cast<Side>(static_cast<std::uint64_t>(camp) & 1);
}
constexpr Side opposite(Side side) {
  return side == Side::attacker ? Side::defender : Side::attacker;
}

inline Camp camp_of(const Nation& nation) {
  if (!nation.war) return Camp::at_peace;
  return Camp{2 * (static_cast<std::uint64_t>(*nation.war) + 1) + index_of(nation.side)};
}

inline Camp camp_of(const Army& army, Camp its_nations) {
  return Camp{static_cast<std::uint64_t>(its_nations) ^ (army.is_rebel ? 1 : 0)};
}

/// The camp that holds a province.
inline Camp camp_of(const World& world, ProvinceId province) {
  const Camp camp = camp_of(world.nations[world.provinces.owner[province]]);
  return world.provinces.occupied[province] != 0 ? enemy_of(camp) : camp;
}

/// The army or war with this id, or null.
template <class List>
auto* find_by_id(List& list, EntityId id) {
  const auto place = std::partition_point(list.begin(), list.end(),
                                          [&](const auto& entity) { return entity.id < id; });
  return place != list.end() && place->id == id ? &*place : nullptr;
}

/// Whether the world has room for one more army, and an id for it or for a war.
bool can_muster(const World& world);
void raise_army(World& world, NationId nation, ProvinceId province, bool is_rebel);
/// Removes the armies that have too few men. A rebellion with none left is lost.
void disband_spent_armies(World& world);

/// For nations at peace. Their allies who are at peace join in.
void begin_war(World& world, NationId attacker, NationId defender);
void begin_rebellion(World& world, NationId nation, Rng& rng);
/// Does nothing to a nation that is at war already.
void join_war(World& world, NationId nation, EntityId war, Side side);
/// Makes peace at the score as it stands.
void end_war(World& world, const GameData& data, EntityId war);

void cede_province(World& world, const GameData& data, ProvinceId province, NationId to);

}  // namespace reprise::world
