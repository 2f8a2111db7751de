// What several systems and commands do to pops and nations.
#pragma once

#include <reprise/world/world.hpp>

namespace reprise::world {

/// Moves whole people with their share of the cash, and blends their attitudes into those of `to`.
/// A vacant `to` takes their culture. Head counts are the caller's to bring into step.
void move_people(World& world, std::uint32_t from, std::uint32_t to, double people);

/// A number that is not negative, rounded down.
inline double whole_part(double number) {
  return number < 0x1p52 ? static_cast<double>(static_cast<std::int64_t>(number)) : number;
}

/// People change their home, class or culture once a year: a twelfth of the map each month.
IdRange<ProvinceId> provinces_of_the_month(const World& world);

/// Shares a sum among one class of a province.
void pay_class(World& world, ProvinceId province, PopClass pop_class, double sum);

/// Adds to the militancy of all the nation's pops.
void stir(World& world, NationId nation, double militancy);

void add_prestige(Nation& nation, double prestige);
void add_toll(Nation& nation, double deaths);

/// The yardstick for a nation's debts and reserves. Never 0.
double monthly_revenue(const Nation& nation);
double treasury_months(const Nation& nation);

/// In research points. The more nations know a tech, the cheaper it is.
double cost_of_tech(const World& world, const GameData& data, TechId tech);

std::uint32_t count_pops(const World& world);
double count_people(const World& world);
/// All that pops, factories and nations hold or owe.
double count_money(const World& world);

}  // namespace reprise::world
