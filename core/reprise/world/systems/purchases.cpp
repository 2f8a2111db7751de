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

// People make do with less of what is dear.
double quantity_sought(const World& world, const GameData& data, const Amount& need) {
  return need.quantity / exact_sqrt(relative_price(world, data, need.good));
}

template <class Visit>
void each_need(const GameData& data, Visit visit) {
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    for (std::uint32_t tier = 0; tier < tier_count; ++tier) {
      for (const Amount& need : data.needs[pop_class][tier]) visit(pop_class, tier, need);
    }
  }
}

/// What four pops set aside for each tier, before tariffs.
struct Outlay {
  Lanes life, everyday, luxury;
};

REPRISE_ALWAYS_INLINE Outlay plan_outlay(const Lanes& size, const Lanes& means,
                                         const std::array<double, tier_count>& basket_cost) {
  const Lanes on_life = min(means, size * basket_cost[life]);
  const Lanes rest = means - on_life;
  const Lanes on_everyday = min(rest, size * basket_cost[everyday]);
  return {on_life, on_everyday, (rest - on_everyday) * balance::pops::luxury_spending};
}

REPRISE_ALWAYS_INLINE double markup_of(const Nation& nation) {
  return 1 + nation.tariff_percent * 0.01;
}

ByBasket sum_outlays(World& world, const ByBasket& cost) {
  return run_vectorized([&world, cost]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    std::array<Outlay, class_count> sums{};
    for (const ProvinceId province : world.provinces.owner.ids()) {
      const Lanes reach = 1 / markup_of(world.nations[world.provinces.owner[province]]);
      for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
        const std::uint32_t pop = first_pop(province, pop_class);
        const Outlay outlay =
            plan_outlay(pops.size.at(pop), pops.cash.at(pop) * reach, cost[pop_class]);
        sums[pop_class].life += outlay.life;
        sums[pop_class].everyday += outlay.everyday;
        sums[pop_class].luxury += outlay.luxury;
      }
    }
    ByBasket outlays;
    for (std::uint32_t i = 0; i < class_count; ++i) {
      outlays[i] = {fold_sum(sums[i].life), fold_sum(sums[i].everyday), fold_sum(sums[i].luxury)};
    }
    return outlays;
  });
}

// `filled` is the share of each basket, by value, that the market can supply.
void pay_and_consume(World& world, const ByBasket& cost, const ByBasket& filled) {
  namespace rules = balance::pops;
  ByBasket content{};  // For each coin spent.
  for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
    for (std::uint32_t tier = 0; tier < tier_count; ++tier) {
      content[pop_class][tier] = rules::tier_weights[tier] / cost[pop_class][tier];
    }
  }
  run_vectorized([&world, cost, filled, content]() REPRISE_INLINE_LAMBDA {
    const PopColumns pops(world.pops);
    for (const ProvinceId province : world.provinces.owner.ids()) {
      Nation& nation = world.nations[world.provinces.owner[province]];
      const double markup = markup_of(nation);
      const Lanes reach = 1 / markup;
      Lanes province_spent;
      for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
        const std::uint32_t pop = first_pop(province, pop_class);
        const Lanes size = pops.size.at(pop);
        const Lanes cash = pops.cash.at(pop);
        const Outlay outlay = plan_outlay(size, cash * reach, cost[pop_class]);
        const Lanes on_life = outlay.life * filled[pop_class][life];
        const Lanes on_everyday = outlay.everyday * filled[pop_class][everyday];
        const Lanes on_luxury = outlay.luxury * filled[pop_class][luxury];
        const Lanes spent = on_life + on_everyday + on_luxury;
        pops.cash.set(pop, max(cash - spent * markup, 0.0));
        province_spent += spent;

        const Lanes got =
            on_life * content[pop_class][life] + on_everyday * content[pop_class][everyday] +
            min(on_luxury * content[pop_class][luxury], size * rules::tier_weights[luxury]);
        const Lanes before = pops.satisfaction.at(pop);
        const Lanes change = (got / max(size, 1.0) - before) * rules::satisfaction_step;
        pops.satisfaction.set(pop, min(before + change, 1.0));
      }
      nation.budget.tariffs_due += fold_sum(province_spent) * (markup - 1);
    }
  });
}

}  // namespace

void run_purchases(World& world, const GameData& data, Rng& /*rng*/) {
  ByBasket cost{};
  each_need(data, [&](std::uint32_t pop_class, std::uint32_t tier, const Amount& need) {
    cost[pop_class][tier] += quantity_sought(world, data, need) * world.market.price[need.good];
  });
  const ByBasket outlays = sum_outlays(world, cost);

  Figures<GoodId> wanted(data.goods.count());
  each_need(data, [&](std::uint32_t pop_class, std::uint32_t tier, const Amount& need) {
    const double baskets = outlays[pop_class][tier] / cost[pop_class][tier];
    wanted[need.good] += baskets * quantity_sought(world, data, need);
  });
  const Figures<GoodId> share = ration(world.market, wanted);
  for (const GoodId good : data.goods.ids()) book_purchase(world, good, wanted[good] * share[good]);
  note_unsold(world.market);

  ByBasket filled{};
  each_need(data, [&](std::uint32_t pop_class, std::uint32_t tier, const Amount& need) {
    const double value = quantity_sought(world, data, need) * world.market.price[need.good];
    filled[pop_class][tier] += value * share[need.good] / cost[pop_class][tier];
  });
  pay_and_consume(world, cost, filled);
}

}  // namespace reprise::world
