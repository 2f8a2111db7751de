// How nations stand to each other.
#pragma once

#include <reprise/world/world.hpp>

namespace reprise::world {

/// Null if the two have never met.
const Relation* find_relation(const Nation& nation, NationId other);

/// `nation`'s view of `other`, which starts out neutral. Valid until the next call.
Relation& relation_of(World& world, NationId nation, NationId other);

/// Makes a province's owner and the owners of its neighbours known to each other.
void meet_neighbours(World& world, const GameData& data, ProvinceId province);

void set_alliance(World& world, NationId a, NationId b, bool is_ally);
bool are_allies(const World& world, NationId a, NationId b);
std::uint32_t count_allies(const Nation& nation);

bool share_a_border(const World& world, const GameData& data, NationId a, NationId b);

/// The holder's border province that the claimant wants most: one that is occupied, and then one
/// where its culture lives. Never a capital.
std::optional<ProvinceId> coveted_province(const World& world, const GameData& data,
                                           NationId claimant, NationId holder);

double military_strength(const World& world, NationId nation);
bool is_great_power(const World& world, NationId nation);
void rank_nations(World& world);

}  // namespace reprise::world
