#include <reprise/world/simulation.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/world/advisers.hpp>
#include <reprise/world/day_loop.hpp>
#include <reprise/world/invariants.hpp>
#include <reprise/world/repair.hpp>
#include <reprise/world/scenario.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/trade.hpp>

#include <algorithm>

namespace reprise::world {

WorldSim::WorldSim(const Config& config) : data_(read_scenario(config.scenario)) {
  data_.clearing = config.clearing.value_or(data_.clearing);
  data_.streams = config.streams.value_or(data_.streams);
}

World WorldSim::create(std::uint64_t seed) const { return create_world(data_, seed); }

Refusal WorldSim::apply(World& world, const Command& command) const {
  const Objection objection = carry_out(world, data_, data_.player, command);
  return objection ? Refusal(*objection) : std::nullopt;
}

void WorldSim::tick(World& world, Tick& tick) const { advance_day(world, data_, tick); }

void WorldSim::frame(World& world, double between) { snapshots_.take(world, data_, between); }

std::vector<Command> WorldSim::bot(const World& world, Rng& rng) const {
  return play_as_bot(world, data_, rng);
}

Violation WorldSim::check(const World& world) const { return check_world(world, data_); }

void WorldSim::heal(World& world) const { heal_world(world, data_); }

void WorldSim::series(const World& world, Series& series) const {
  const double people = count_people(world);
  double satisfaction = 0;
  double unrest = 0;
  double techs = 0;
  double levels = 0;
  std::uint32_t largest = 0;
  for (const NationId id : world.nations.ids()) {
    const Realm& realm = world.realm(id);
    satisfaction += world.nations[id].satisfaction * realm.people();
    unrest += world.nations[id].unrest * realm.people();
    techs += static_cast<double>(world.nations[id].techs.size());
    levels += realm.factory_levels;
    largest = std::max(largest, realm.provinces());
  }
  series.add("population", people);
  series.add("pops", count_pops(world));
  series.add("satisfaction", satisfaction / people);
  series.add("unrest", unrest / people);
  series.add("money", count_money(world));
  series.add("spent_by_buyers", world.books.spent_by_buyers);
  series.add("paid_to_sellers", world.books.paid_to_sellers);
  series.add("factories", static_cast<double>(world.factories.size()));
  series.add("factory_levels", levels);
  series.add("techs_per_nation", techs / data_.nations);
  series.add("armies", static_cast<double>(world.armies.size()));
  series.add("wars", static_cast<double>(world.wars.size()));
  series.add("wars_begun", world.tally.wars_begun);
  series.add("provinces_ceded", world.tally.provinces_ceded);
  series.add("largest_nation", largest);
  series.add("rebellions", world.tally.rebellions);
  series.add("crises", world.tally.crises);
  series.add("reforms", world.tally.reforms);
  series.add("bankruptcies", world.tally.bankruptcies);
  series.add("price_index", price_index(world, data_));
  for (const GoodId good : data_.goods.ids()) {
    series.add("price." + data_.goods[good].name, world.market.price[good]);
  }
}

std::string WorldSim::label(std::uint64_t tick) { return to_string(day_to_date(tick)); }

std::optional<std::string> WorldSim::check_file(const Json& file) {
  if (!looks_like_scenario(file)) return std::nullopt;
  const GameData data = read_scenario(file);
  return formatted("a world scenario with {}, {} and {}", counted(data.nations, "nation"),
                   counted(data.provinces, "province"), counted(data.goods.size(), "good"));
}

}  // namespace reprise::world
