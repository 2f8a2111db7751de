// What a scenario fixes for a whole game. scenario.hpp reads it from JSON.
#pragma once

#include <reprise/world/geography.hpp>
#include <reprise/world/ids.hpp>

#include <boost/describe/enum.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace reprise::world {

enum class Clearing : std::uint8_t {
  settle,  ///< Producers are paid after the buyers have been, for what sold.
  fcfs,    ///< Producers are paid in full as they produce, which makes money from nothing.
};
BOOST_DESCRIBE_ENUM(Clearing, settle, fcfs)

enum class Streams : std::uint8_t { shared, per_system };
BOOST_DESCRIBE_ENUM(Streams, shared, per_system)

// Plain enums, since these index small arrays.
enum PopClass : std::uint8_t { peasants, workers, scholars, owners };
inline constexpr std::uint32_t class_count = 4;

enum NeedTier : std::uint8_t { life, everyday, luxury };
inline constexpr std::uint32_t tier_count = 3;

enum class Modifier : std::uint8_t { land_output, factory_output, combat, research, health };
BOOST_DESCRIBE_ENUM(Modifier, land_output, factory_output, combat, research, health)
inline constexpr std::uint32_t modifier_count = 5;

/// What an event's trigger can ask about a nation.
enum class Metric : std::uint8_t {
  year,
  unrest,
  satisfaction,
  minority_share,
  treasury_months,
  at_war,
  provinces,
  techs,
};
BOOST_DESCRIBE_ENUM(Metric, year, unrest, satisfaction, minority_share, treasury_months, at_war,
                    provinces, techs)

struct Good {
  std::string name;
  double base_price;
  bool is_raw;  ///< Comes from farms and mines.
};

struct Amount {
  GoodId good;
  double quantity;
};

/// One week's work for one level of a factory.
struct Recipe {
  std::string name;
  Amount output;
  std::vector<Amount> inputs;
};

/// For one person and one week, at base prices.
using Basket = std::vector<Amount>;

struct Tech {
  std::string name;
  std::optional<TechId> after;
  double cost;
  Modifier modifier;
  double bonus;
};

struct Trigger {
  Metric metric;
  double above;
  double below;
};

struct Choice {
  std::string name;
  double treasury_months;  ///< In months of the nation's revenue.
  double militancy;
  double prestige;
  double research;
  double deaths;                      ///< A share of the people.
  std::optional<Amount> price_shock;  ///< The quantity multiplies the good's price.
};

struct Event {
  std::string name;
  std::uint32_t weight;
  std::vector<Trigger> triggers;
  std::vector<Choice> choices;
};

struct GameData {
  std::uint32_t nations;
  std::uint32_t provinces;
  NationId player;
  Clearing clearing;
  Streams streams;

  Geography geography;
  Table<GoodId, Good> goods;
  std::vector<GoodId> raw_goods;
  GoodId army_good;  ///< What armies use up.
  Table<RecipeId, Recipe> recipes;
  std::array<std::array<Basket, tier_count>, class_count> needs;
  Table<TechId, Tech> techs;
  Table<EventId, Event> events;
};

}  // namespace reprise::world
