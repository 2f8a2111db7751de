// What a world keeps in order to be quick. None of it is hashed or saved.
#pragma once

#include <reprise/world/game_data.hpp>
#include <reprise/world/national_stocks.hpp>

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

namespace reprise::world {

struct World;

/// One side of one war, as a number that is quick to compare. See warfare.hpp.
enum class Camp : std::uint64_t { at_peace = 0 };

using ByClass = std::array<double, class_count>;

struct Realm {
  std::vector<ProvinceId> lands;  ///< In order.
  ByClass heads{};
  std::uint32_t armies = 0;  ///< Rebels do not count.
  std::uint32_t factory_levels = 0;
  std::bitset<256> knows;
  std::array<double, modifier_count> bonuses{};

  double people() const { return (heads[0] + heads[1]) + (heads[2] + heads[3]); }
  std::uint32_t provinces() const { return static_cast<std::uint32_t>(lands.size()); }
  double factor(Modifier modifier) const { return 1 + bonuses[index_of(modifier)]; }
};

/// Follows from the stored state, and is kept in step with it by whatever changes that.
struct Indexes {
  Table<NationId, Realm> realms;
  Table<ProvinceId, ByClass> heads;
  Table<ProvinceId, std::uint32_t> factory_levels;
  Table<TechId, std::uint32_t> nations_knowing;
};

/// Working space. Nothing in it outlasts the day on which it was written.
struct Scratch {
  Table<ProvinceId, double> land_claims;  ///< What the week's output would fetch if it all sold.
  std::vector<double> factory_claims;
  Table<ProvinceId, double> factory_pace;  ///< The batches that one level can make.
  Table<ProvinceId, double> factory_earnings;
  Table<NationId, double> by_nation;
  Table<NationId, std::array<double, 4>> four_by_nation;
  Table<NationId, Camp> camps;
  std::vector<NationId> ranking;
  Table<NationId, std::optional<ProvinceId>> invaded;
  std::vector<std::uint32_t> fielded;  ///< Places in the list of armies, like the next three.
  std::vector<std::uint32_t> unhindered;
  Table<ProvinceId, std::uint32_t> first_unopposed;
  std::vector<std::uint32_t> next_unopposed;
  StockProjector projector;
};

/// For a state whose stored parts are sound.
void rebuild_indexes(World& world, const GameData& data);

/// Brings the head counts of provinces and realms into step with the pops.
void count_heads(World& world);

/// Adds a tech that the nation has just stored to its realm's modifiers.
void index_tech(World& world, const GameData& data, NationId nation, TechId tech);

}  // namespace reprise::world
