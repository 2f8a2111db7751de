#pragma once

#include <reprise/base/ids.hpp>
#include <reprise/economy/ledger.hpp>
#include <reprise/world/ids.hpp>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace reprise::world {

/// In a rebellion the rebels attack, and in a crisis the claimant does.
enum class Side : std::uint8_t { attacker, defender };
BOOST_DESCRIBE_ENUM(Side, attacker, defender)

enum class Reform : std::uint8_t { suffrage, schools, health, labour };
BOOST_DESCRIBE_ENUM(Reform, suffrage, schools, health, labour)
inline constexpr std::uint32_t reform_count = 4;

/// One nation's view of another that it borders or has fought.
struct Relation {
  NationId other{};
  std::int16_t opinion = 0;
  std::uint8_t truce_months = 0;
  bool is_ally = false;
};
BOOST_DESCRIBE_STRUCT(Relation, (), (other, opinion, truce_months, is_ally))

struct Stockpile {
  GoodId good{};
  double held = 0;
  double order = 0;    ///< To buy each week, or to sell if negative.
  double on_sale = 0;  ///< Out of `held`, and on offer in the coming week.
};
BOOST_DESCRIBE_STRUCT(Stockpile, (), (good, held, order, on_sale))

struct Budget {
  double taxes_due = 0;  ///< Withheld week by week, and banked monthly. So are tariffs.
  double tariffs_due = 0;
  double revenue = 0;  ///< A running mean of the months.
  double spending = 0;
};
BOOST_DESCRIBE_STRUCT(Budget, (), (taxes_due, tariffs_due, revenue, spending))

struct PendingEvent {
  EventId event{};
  std::uint8_t months_left = 0;
};
BOOST_DESCRIBE_STRUCT(PendingEvent, (), (event, months_left))

struct Nation {
  ProvinceId capital{};  ///< Never ceded, so every nation lasts.

  double treasury = 0;  ///< Debt if negative.
  Budget budget;
  std::uint8_t tax_percent = 0;
  std::uint8_t tariff_percent = 0;
  std::uint8_t default_months = 0;  ///< Left to run since a bankruptcy.
  std::vector<Stockpile> stockpiles;

  std::array<std::uint8_t, reform_count> reforms{};
  std::uint8_t reform_pause_months = 0;
  std::uint8_t suppression_months = 0;
  double unrest = 0;  ///< This and the next two are means over the people, from 0 to 1.
  double satisfaction = 0;
  double consciousness = 0;
  std::uint32_t toll = 0;  ///< Deaths by war and disaster that the pops have yet to bear.

  economy::Ledger stocks;  ///< See national_stocks.hpp.
  std::vector<TechId> techs;
  std::optional<TechId> studying;

  std::vector<Relation> relations;  ///< In order of `other`.
  double prestige = 0;
  std::uint8_t infamy = 0;
  std::uint16_t rank = 0;  ///< 0 is the foremost power.

  std::optional<EntityId> war;  ///< A nation fights one war at a time.
  Side side = Side::attacker;
  double armament = 1;  ///< The share of last month's arms that its armies got.

  std::optional<PendingEvent> event;

  std::uint8_t level_of(Reform reform) const { return reforms[index_of(reform)]; }
};
BOOST_DESCRIBE_STRUCT(Nation, (),
                      (capital, treasury, budget, tax_percent, tariff_percent, default_months,
                       stockpiles, reforms, reform_pause_months, suppression_months, unrest,
                       satisfaction, consciousness, toll, stocks, techs, studying, relations,
                       prestige, infamy, rank, war, side, armament, event))

}  // namespace reprise::world
