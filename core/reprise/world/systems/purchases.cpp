// Weekly: pops buy their life, everyday and luxury needs, in that order of priority, and their
// satisfaction follows what they got. Everyone orders first, so a shortage hits all alike.
#include <reprise/world/systems/systems.hpp>

#include <reprise/world/balance.hpp>
#include <reprise/world/pop_lanes.hpp>
#include <reprise/world/trade.hpp>

namespace reprise::world {
namespace {

/// A number for each class and tier of need.
using ByBasket = std::array<std::array<double, tier_count>, class_count>;

template <class Visit>
void each_need(const GameData& data, Visit visit) {
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    for (std::uint32_t tier = 0; tier < tier_count; ++tier) {
      for (const Amount& need : data.needs[pop_class][tier]) visit(pop_class, tier, need);
    }
  }
}

// What counts as a decent life rises with the times.
double expectations(const World& world) {
  std::uint32_t techs = 0;
  for (const std::uint32_t knowing : world.indexes->nations_knowing) techs += knowing;
  return 1 + balance::pops::wants_per_tech * techs / world.nations.count();
}

using TierLanes = std::array<Lanes, tier_count>;

// Spread over the lanes once, and not for every province.
REPRISE_ALWAYS_INLINE std::array<TierLanes, class_count> in_lanes(const ByBasket& numbers) {
  std::array<TierLanes, class_count> lanes;
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    for (std::uint32_t tier = 0; tier < tier_count; ++tier) {
      lanes[pop_class][tier] = numbers[pop_class][tier];
    }
  }
  return lanes;
}

/// What four pops set aside for each tier, before tariffs.
struct Outlay {
  // Each member is made in place, since g++ copies a named Lanes through memory.
  REPRISE_ALWAYS_INLINE Outlay(const Lanes& size, const Lanes& means, const TierLanes& cost)
      : on_life(min(means, size * cost[life])),
        on_everyday(min(means - on_life, size * cost[everyday])),
        on_luxury((means - on_life - on_everyday) * balance::pops::luxury_spending) {}

  Lanes on_life, on_everyday, on_luxury;
};

double markup_of(const Nation& nation) { return 1 + nation.tariff_percent * 0.01; }

// `reach` is what a coin buys in each nation, after its tariff.
ByBasket sum_outlays(World& world, const Table<NationId, double>& reach, const ByBasket& costs) {
  return run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    const auto cost = in_lanes(costs);
    std::array<TierLanes, class_count> sums;
    std::uint32_t pop = 0;
    for (const NationId owner : world.provinces.owner) {
      for (std::uint32_t i = 0; i < class_count; ++i, pop += pops_per_class) {
        const Outlay outlay(pops.size.at(pop), pops.cash.at(pop) * reach[owner], cost[i]);
        sums[i][life] += outlay.on_life;
        sums[i][everyday] += outlay.on_everyday;
        sums[i][luxury] += outlay.on_luxury;
      }
    }
    ByBasket outlays;
    for (std::uint32_t i = 0; i < class_count; ++i) {
      outlays[i] = {fold_sum(sums[i][0]), fold_sum(sums[i][1]), fold_sum(sums[i][2])};
    }
    return outlays;
  });
}

// `fills` is the share of each basket, by value, that the market can supply.
void pay_and_consume(World& world, const Table<NationId, double>& reach, const ByBasket& costs,
                     const ByBasket& fills) {
  namespace rules = balance::pops;
  ByBasket contents{};  // The step in satisfaction for each coin set aside.
  for (std::uint32_t i = 0; i < class_count; ++i) {
    for (std::uint32_t tier = 0; tier < tier_count; ++tier) {
      contents[i][tier] =
          rules::satisfaction_step * rules::tier_weights[tier] * fills[i][tier] / costs[i][tier];
    }
  }
  run_vectorized([&]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    const auto cost = in_lanes(costs);
    const auto filled = in_lanes(fills);
    const auto content = in_lanes(contents);
    std::uint32_t first = 0;
    for (const NationId owner : world.provinces.owner) {
      Nation& nation = world.nations[owner];
      const double markup = markup_of(nation);
      const double means = reach[owner];
      Lanes province_spent;
      for (std::uint32_t i = 0; i < class_count; ++i) {
        const std::uint32_t pop = first + i * pops_per_class;
        const Lanes size = pops.size.at(pop);
        const Lanes per_head = 1.0 / max(size, 1.0);
        const Outlay outlay(size, pops.cash.at(pop) * means, cost[i]);
        const Lanes spent = outlay.on_life * filled[i][life] +
                            outlay.on_everyday * filled[i][everyday] +
                            outlay.on_luxury * filled[i][luxury];
        pops.cash.set(pop, max(0.0, pops.cash.at(pop) - spent * markup));
        province_spent += spent;

        const Lanes sated = size * (rules::satisfaction_step * rules::tier_weights[luxury]);
        const Lanes got = outlay.on_life * content[i][life] +
                          outlay.on_everyday * content[i][everyday] +
                          min(outlay.on_luxury * content[i][luxury], sated);
        const Lanes kept = pops.satisfaction.at(pop) * (1 - rules::satisfaction_step);
        pops.satisfaction.set(pop, min(kept + got * per_head, 1.0));
      }
      nation.budget.tariffs_due += fold_sum(province_spent) * (markup - 1);
      first += pops_per_province;
    }
  });
}

}  // namespace

void run_purchases(World& world, const GameData& data, Rng& /*rng*/) {
  // People make do with less of what is dear.
  Figures<GoodId> appetite(data.goods.count());
  for (const GoodId good : data.goods.ids()) {
    appetite[good] = 1 / exact_sqrt(relative_price(world, data, good));
  }
  const double wants = expectations(world);
  const auto quantity_sought = [&](std::uint32_t tier, const Amount& need) {
    return need.quantity * appetite[need.good] * (tier == life ? 1 : wants);
  };

  ByBasket cost{};
  each_need(data, [&](std::uint32_t pop_class, std::uint32_t tier, const Amount& need) {
    cost[pop_class][tier] += quantity_sought(tier, need) * world.market.price[need.good];
  });
  Table<NationId, double>& reach = world.scratch->by_nation;
  for (const NationId id : world.nations.ids()) reach[id] = 1 / markup_of(world.nations[id]);
  const ByBasket outlays = sum_outlays(world, reach, cost);

  Figures<GoodId> wanted(data.goods.count());
  each_need(data, [&](std::uint32_t pop_class, std::uint32_t tier, const Amount& need) {
    const double baskets = outlays[pop_class][tier] / cost[pop_class][tier];
    wanted[need.good] += baskets * quantity_sought(tier, need);
  });
  const Figures<GoodId> share = ration(world.market, wanted);
  for (const GoodId good : data.goods.ids()) book_purchase(world, good, wanted[good] * share[good]);
  note_unsold(world.market);

  ByBasket filled{};
  each_need(data, [&](std::uint32_t pop_class, std::uint32_t tier, const Amount& need) {
    const double value = quantity_sought(tier, need) * world.market.price[need.good];
    filled[pop_class][tier] += value * share[need.good] / cost[pop_class][tier];
  });
  pay_and_consume(world, reach, cost, filled);
}

}  // namespace reprise::world
