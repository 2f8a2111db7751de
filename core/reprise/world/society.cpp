#include <reprise/world/society.hpp>

#include <reprise/world/balance.hpp>
#include <reprise/world/calendar.hpp>
#include <reprise/world/pop_lanes.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

double sum_of_column(const std::vector<double>& column) {
  return run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    Lanes sum;
    for (std::size_t pop = 0; pop < column.size(); pop += lane_count) {
      sum += Lanes::load(&column[pop]);
    }
    return fold_sum(sum);
  });
}

}  // namespace

void move_people(World& world, std::uint32_t from, std::uint32_t to, double people) {
  if (people <= 0) return;
  Pops& pops = world.pops;
  if (pops.size[to] == 0) {
    world.culture->of_pop[to] = world.culture->of_pop[from];
    ++world.tally.splits;
  }
  const double cash = pops.cash[from] * (people / pops.size[from]);
  pops.cash[from] -= cash;
  pops.cash[to] += cash;
  pops.size[from] -= people;
  pops.size[to] += people;
  const double newcomers = people / pops.size[to];
  for (std::vector<double>* column : {&pops.satisfaction, &pops.militancy, &pops.consciousness}) {
    double& attitude = (*column)[to];
    attitude = std::min(1.0, attitude * (1 - newcomers) + (*column)[from] * newcomers);
  }
}

IdRange<ProvinceId> provinces_of_the_month(const World& world) {
  const std::uint32_t month = day_to_date(world.day).month;
  const std::uint32_t provinces = world.provinces.owner.count();
  return {provinces * (month - 1) / 12, provinces * month / 12};
}

void pay_class(World& world, ProvinceId province, PopClass pop_class, double sum) {
  ByClass per_head{};
  per_head[pop_class] = sum / world.indexes->heads[province][pop_class];
  pay_each_head(PopColumns(world.pops), province, Lanes::load(per_head.data()));
}

void stir(World& world, NationId nation, double militancy) {
  const PopColumns pops(world.pops);
  run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    for (const ProvinceId province : world.realm(nation).lands) {
      for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
        const std::uint32_t pop = first_pop(province, pop_class);
        pops.militancy.set(pop, clamp_to_unit(pops.militancy.at(pop) + militancy));
      }
    }
  });
}

void add_prestige(Nation& nation, double prestige) {
  constexpr double most = balance::politics::most_prestige;
  nation.prestige = std::clamp(nation.prestige + prestige, -most, most);
}

void add_toll(Nation& nation, double deaths) {
  nation.toll = static_cast<std::uint32_t>(std::min(nation.toll + deaths, 1e9));
}

double monthly_revenue(const Nation& nation) {
  return std::max(nation.budget.revenue, balance::budget::least_revenue);
}

double treasury_months(const Nation& nation) { return nation.treasury / monthly_revenue(nation); }

double cost_of_tech(const World& world, const GameData& data, TechId tech) {
  const double spread = world.indexes->nations_knowing[tech] / static_cast<double>(data.nations);
  return data.techs[tech].cost * (1 - balance::research::discount_when_all_know * spread);
}

std::uint32_t count_pops(const World& world) {
  return run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    std::uint64_t count = 0;
    for (const double size : world.pops.size) count += size > 0 ? 1 : 0;
    return static_cast<std::uint32_t>(count);
  });
}

double count_people(const World& world) { return sum_of_column(world.pops.size); }

double count_money(const World& world) {
  double money = sum_of_column(world.pops.cash);
  for (const Factory& factory : world.factories) money += factory.cash;
  for (const Nation& nation : world.nations) {
    money += nation.treasury + nation.budget.taxes_due + nation.budget.tariffs_due;
  }
  return money;
}

}  // namespace reprise::world
