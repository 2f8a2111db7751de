#include <reprise/world/indexes.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/world.hpp>

namespace reprise::world {
namespace {

// Room for what play commonly reaches, so that days pass without allocating.
void reserve_room(World& world, const GameData& data) {
  constexpr std::size_t few = 16;
  world.factories.reserve(std::size_t{data.provinces} *
                          balance::production::most_factories_per_province);
  world.scratch->factory_claims.reserve(world.factories.capacity());
  world.armies.reserve(std::size_t{2} * data.provinces);
  world.scratch->fielded.reserve(world.armies.capacity());
  world.scratch->unhindered.reserve(world.armies.capacity());
  world.scratch->next_unopposed.reserve(world.armies.capacity());
  world.scratch->ranking.reserve(data.nations);
  world.wars.reserve(data.nations);
  world.crisis->backers.reserve(data.nations);
  world.chronicle.reserve(balance::chronicle_years);
  for (Nation& nation : world.nations) {
    nation.techs.reserve(data.techs.size());
    nation.relations.reserve(few);
    nation.stockpiles.reserve(2);
  }
  for (Realm& realm : world.indexes->realms) realm.lands.reserve(2 * (realm.lands.size() + few));
}

}  // namespace

void count_heads(World& world) {
  Indexes& indexes = *world.indexes;
  for (Realm& realm : indexes.realms) realm.heads = {};
  for (const ProvinceId province : world.provinces.owner.ids()) {
    ByClass heads;
    for (std::uint32_t pop_class = 0; pop_class < class_count; ++pop_class) {
      const double* size = &world.pops.size[first_pop(province, pop_class)];
      heads[pop_class] = (size[0] + size[1]) + (size[2] + size[3]);
    }
    indexes.heads[province] = heads;
    ByClass& national = indexes.realms[world.provinces.owner[province]].heads;
    for (std::uint32_t i = 0; i < class_count; ++i) national[i] += heads[i];
  }
}

void index_tech(World& world, const GameData& data, NationId nation, TechId tech) {
  Realm& realm = world.indexes->realms[nation];
  realm.knows.set(index_of(tech));
  realm.bonuses[index_of(data.techs[tech].modifier)] += data.techs[tech].bonus;
  ++world.indexes->nations_knowing[tech];
}

void rebuild_indexes(World& world, const GameData& data) {
  Indexes& indexes = *world.indexes = {};
  indexes.realms.resize(data.nations);
  indexes.heads.resize(data.provinces);
  indexes.factory_levels.resize(data.provinces);
  indexes.nations_knowing.resize(data.techs.size());

  for (const ProvinceId province : world.provinces.owner.ids()) {
    indexes.realms[world.provinces.owner[province]].lands.push_back(province);
  }
  count_heads(world);
  for (const Factory& factory : world.factories) {
    indexes.factory_levels[factory.province] += factory.level;
    indexes.realms[world.provinces.owner[factory.province]].factory_levels += factory.level;
  }
  for (const Army& army : world.armies) indexes.realms[army.nation].armies += army.is_rebel ? 0 : 1;
  for (const NationId nation : world.nations.ids()) {
    for (const TechId tech : world.nations[nation].techs) index_tech(world, data, nation, tech);
  }

  Scratch& scratch = *world.scratch = {};
  scratch.land_claims.resize(data.provinces);
  scratch.factory_earnings.resize(data.provinces);
  scratch.first_unopposed.resize(data.provinces);
  scratch.factory_pace.resize(data.provinces);
  scratch.four_by_nation.resize(data.nations);
  scratch.camps.resize(data.nations);
  scratch.by_nation.resize(data.nations);
  scratch.invaded.resize(data.nations);
  reserve_room(world, data);
}

}  // namespace reprise::world
