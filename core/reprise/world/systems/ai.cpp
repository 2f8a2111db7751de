// Monthly: every nation but the player's follows its advisers, through the player's own commands.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/advisers.hpp>
#include <reprise/world/warfare.hpp>

#include <algorithm>

namespace reprise::world {

void run_ai(World& world, const GameData& data, Rng& rng) {
  const auto follow = [&](NationId nation, const std::optional<Command>& advice) {
    if (advice) carry_out(world, data, nation, *advice);
  };
  // Adviser by adviser, so that the processor learns each one's branches.
  for (const Adviser adviser : advisers()) {
    for (const NationId nation : world.nations.ids()) {
      if (nation != data.player) follow(nation, adviser({world, data, nation, rng}));
    }
  }

  Table<NationId, std::optional<ProvinceId>>& invaded = world.scratch->invaded;
  std::fill(invaded.begin(), invaded.end(), std::nullopt);
  for (const Army& army : world.armies) {
    const NationId owner = world.provinces.owner[army.destination];
    const Camp camp = camp_of(army, camp_of(world.nations[army.nation]));
    if (camp == enemy_of(camp_of(world.nations[owner]))) {
      invaded[owner] = army.destination;
    }
  }
  for (const Army& army : world.armies) {
    if (army.is_rebel || army.nation == data.player) continue;
    follow(army.nation, advise_army({world, data, army.nation, rng}, army, invaded[army.nation]));
  }
}

}  // namespace reprise::world
