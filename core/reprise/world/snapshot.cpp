#include <reprise/world/snapshot.hpp>

#include <reprise/base/strict_fp.hpp>

namespace reprise::world {

const Snapshot& SnapshotTaker::take(const World& world, const GameData& data, double between) {
  snapshot_.date = day_to_date(world.day);
  snapshot_.nations.clear();
  for (const NationId id : world.nations.ids()) {
    const Nation& nation = world.nations[id];
    const Realm& realm = world.realm(id);
    const economy::Stocks& stocks =
        projector_.project(nation.stocks, static_cast<double>(world.day) + between);
    snapshot_.nations.push_back({nation.rank, realm.provinces(), realm.armies, realm.factory_levels,
                                 static_cast<std::uint32_t>(nation.techs.size()), realm.people(),
                                 nation.treasury, nation.unrest, stocks[stock::research],
                                 stocks[stock::manpower], nation.war});
  }
  snapshot_.prices = world.market.price;
  snapshot_.owners = world.provinces.owner;
  snapshot_.occupied = world.provinces.occupied;
  snapshot_.armies = world.armies;
  snapshot_.wars = world.wars;
  snapshot_.crisis = world.crisis->open;
  const Nation& player = world.nations[data.player];
  snapshot_.player = {player.budget, player.treasury, player.tax_percent, player.tariff_percent,
                      player.event};
  snapshot_.chronicle = world.chronicle;
  return snapshot_;
}

}  // namespace reprise::world
