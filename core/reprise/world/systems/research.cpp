// Monthly: commits each nation's ledger, spends its research points on a tech, and sets the
// scholars and people that will yield next month's points and manpower.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/society.hpp>

#include <algorithm>

namespace reprise::world {

void run_research(World& world, const GameData& data, Rng& /*rng*/) {
  namespace rules = balance::research;
  for (const NationId id : world.nations.ids()) {
    Nation& nation = world.nations[id];
    const Realm& realm = world.realm(id);
    world.scratch->projector.commit(nation.stocks, world.day);
    economy::Stocks& stocks = nation.stocks.stocks;
    stocks[stock::research] = std::min(stocks[stock::research], rules::most_points);
    stocks[stock::manpower] =
        std::min(stocks[stock::manpower], realm.people() * rules::most_manpower_share);

    if (nation.studying) {
      const double cost = cost_of_tech(world, data, *nation.studying);
      if (stocks[stock::research] >= cost) {
        stocks[stock::research] -= cost;
        nation.techs.push_back(*nation.studying);
        index_tech(world, data, id, *nation.studying);
        nation.studying.reset();
      }
    }

    // The root keeps small nations within sight of large ones.
    const double zeal = realm.factor(Modifier::research) +
                        rules::bonus_per_schools * nation.level_of(Reform::schools);
    stocks[stock::scholars] = exact_sqrt(realm.heads[scholars]) * zeal *
                              (nation.default_months > 0 ? rules::in_default : 1);
    stocks[stock::people] = realm.people();
  }
}

}  // namespace reprise::world
