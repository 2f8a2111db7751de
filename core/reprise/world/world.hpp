// The whole state of a game.
#pragma once

#include <reprise/base/rng.hpp>
#include <reprise/state/describe.hpp>
#include <reprise/world/game_data.hpp>
#include <reprise/world/indexes.hpp>
#include <reprise/world/nation.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reprise::world {

/// Each class of each province has four places for pops, side by side, so that one vector of a
/// column is one class of one province. The first place is never vacant; a vacant one has size 0.
inline constexpr std::uint32_t pops_per_class = 4;
inline constexpr std::uint32_t pops_per_province = class_count * pops_per_class;

constexpr std::uint32_t first_pop(ProvinceId province, std::uint32_t pop_class = 0) {
  return index_of(province) * pops_per_province + pop_class * pops_per_class;
}

struct Pops {
  std::vector<double> size;  ///< Whole numbers, so their sums are exact.
  std::vector<double> cash;
  std::vector<double> satisfaction;  ///< From 0 to 1, like the next two.
  std::vector<double> militancy;
  std::vector<double> consciousness;
};
BOOST_DESCRIBE_STRUCT(Pops, (), (size, cash, satisfaction, militancy, consciousness))

enum class Terrain : std::uint8_t { plains, forest, hills, mountains };
BOOST_DESCRIBE_ENUM(Terrain, plains, forest, hills, mountains)
inline constexpr std::uint32_t terrain_count = 4;

struct Provinces {
  Table<ProvinceId, NationId> owner;
  Table<ProvinceId, Terrain> terrain;
  Table<ProvinceId, GoodId> good;
  Table<ProvinceId, std::uint8_t> fertility;  ///< In percent.
  Table<ProvinceId, std::uint8_t> occupied;   ///< 1 while its owner's enemies hold it.
};
BOOST_DESCRIBE_STRUCT(Provinces, (), (owner, terrain, good, fertility, occupied))

/// One good's week, in units.
struct Flows {
  double produced = 0;
  double released = 0;  ///< Put on sale from stockpiles.
  double wanted = 0;
  double bought = 0;
  double drawn = 0;   ///< The part of `released` that sold.
  double unsold = 0;  ///< What pops and nations left of `produced`. It perishes.
};
BOOST_DESCRIBE_STRUCT(Flows, (), (produced, released, wanted, bought, drawn, unsold))

struct Market {
  Table<GoodId, double> price;
  Table<GoodId, double> harvest;       ///< The weather's factor on a raw good.
  Table<GoodId, double> sell_through;  ///< The share that has sold of late.
  Table<GoodId, Flows> week;
};
BOOST_DESCRIBE_STRUCT(Market, (), (price, harvest, sell_through, week))

struct Factory {
  ProvinceId province{};
  RecipeId recipe{};
  std::uint8_t level = 1;
  double activity = 1;  ///< The share of its capacity that it means to use.
  double stocked = 0;   ///< Batches of inputs on hand.
  double cash = 0;      ///< Negative while it owes for inputs.
};
BOOST_DESCRIBE_STRUCT(Factory, (), (province, recipe, level, activity, stocked, cash))

struct Army {
  EntityId id{};
  NationId nation{};
  bool is_rebel = false;  ///< In arms against `nation`.
  ProvinceId province{};
  ProvinceId destination{};
  std::uint16_t men = 0;
  std::uint8_t morale = 0;
  std::uint8_t days_marched = 0;
  std::uint16_t siege_pips = 0;
};
BOOST_DESCRIBE_STRUCT(Army, (),
                      (id, nation, is_rebel, province, destination, men, morale, days_marched,
                       siege_pips))

/// Allies are the other nations whose `war` is this one. In a rebellion, attacker == defender.
struct War {
  EntityId id{};
  NationId attacker{};
  NationId defender{};
  std::int16_t score = 0;  ///< From -100 to 100, in the attacker's favour.
  std::uint16_t days = 0;

  bool is_rebellion() const { return attacker == defender; }
  NationId leader_of(Side side) const { return side == Side::attacker ? attacker : defender; }
};
BOOST_DESCRIBE_STRUCT(War, (), (id, attacker, defender, score, days))

struct CultureState {
  std::vector<CultureId> of_pop;
  Table<NationId, double> minority_share;
};
BOOST_DESCRIBE_STRUCT(CultureState, (), (of_pop, minority_share))

struct Crisis {
  NationId claimant{};
  NationId holder{};
  ProvinceId province{};
  std::uint8_t months_left = 0;
};
BOOST_DESCRIBE_STRUCT(Crisis, (), (claimant, holder, province, months_left))

struct Backer {
  NationId nation{};
  Side side = Side::attacker;
};
BOOST_DESCRIBE_STRUCT(Backer, (), (nation, side))

struct CrisisState {
  Table<NationId, double> tension;
  std::uint8_t pause_months = 0;
  std::optional<Crisis> open;
  std::vector<Backer> backers;
};
BOOST_DESCRIBE_STRUCT(CrisisState, (), (tension, pause_months, open, backers))

/// Every source and sink of money and of people, summed since the start.
struct Books {
  double opening_money = 0;
  double minted = 0;
  double written_off = 0;
  double windfalls = 0;
  double mishaps = 0;
  double spent_by_buyers = 0;
  double paid_to_sellers = 0;
  std::uint64_t opening_people = 0;
  std::uint64_t births = 0;
  std::uint64_t deaths = 0;
};
BOOST_DESCRIBE_STRUCT(Books, (),
                      (opening_money, minted, written_off, windfalls, mishaps, spent_by_buyers,
                       paid_to_sellers, opening_people, births, deaths))

/// How often things have happened since the start.
struct Tally {
  std::uint32_t wars_begun = 0;
  std::uint32_t wars_ended = 0;
  std::uint32_t battles = 0;
  std::uint32_t provinces_ceded = 0;
  std::uint32_t rebellions = 0;
  std::uint32_t crises = 0;
  std::uint32_t reforms = 0;
  std::uint32_t bankruptcies = 0;
  std::uint32_t events = 0;
  std::uint32_t splits = 0;
  std::uint32_t merges = 0;
};
BOOST_DESCRIBE_STRUCT(Tally, (),
                      (wars_begun, wars_ended, battles, provinces_ceded, rebellions, crises,
                       reforms, bankruptcies, events, splits, merges))

struct ChronicleLine {
  std::uint64_t year = 0;
  double people = 0;
  NationId foremost{};
  std::uint32_t wars_begun = 0;  ///< Since the start, like the next.
  std::uint32_t rebellions = 0;
};
BOOST_DESCRIBE_STRUCT(ChronicleLine, (), (year, people, foremost, wars_begun, rebellions))

struct World {
  std::uint64_t day = 0;
  std::uint64_t seed = 0;
  Rng rng;
  std::map<std::string, Rng, std::less<>> streams;  ///< By system, under Streams::per_system.
  IdSource ids;

  Market market;
  Provinces provinces;
  Pops pops;
  Table<NationId, Nation> nations;
  std::vector<Factory> factories;  ///< In order of province, then recipe.
  std::vector<Army> armies;        ///< In order of id, like the wars.
  std::vector<War> wars;

  // A save may lack these two. Every world that has been created or healed has both.
  std::optional<CultureState> culture;
  std::optional<CrisisState> crisis;

  Books books;
  Tally tally;
  std::vector<ChronicleLine> chronicle;

  Derived<Indexes> indexes;
  Derived<Scratch> scratch;

  const Realm& realm(NationId nation) const { return indexes->realms[nation]; }
};
BOOST_DESCRIBE_STRUCT(World, (),
                      (day, seed, rng, streams, ids, market, provinces, pops, nations, factories,
                       armies, wars, culture, crisis, books, tally, chronicle, indexes, scratch))

/// The map, the pops, the factories and the armies of 1 January 1830.
World create_world(const GameData& data, std::uint64_t seed);

}  // namespace reprise::world
