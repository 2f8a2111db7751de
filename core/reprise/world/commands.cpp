#include <reprise/world/commands.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/trade.hpp>
#include <reprise/world/warfare.hpp>

namespace reprise::world {
namespace {

// Each of these runs only when objection_to has found nothing against it.
struct Executor {
  World& world;
  const GameData& data;
  NationId id;
  Nation& nation;

  void spend_in(ProvinceId province, PopClass paid, double sum) const {
    nation.treasury -= sum;
    pay_class(world, province, paid, sum);
  }

  void operator()(const SetTax& command) const { nation.tax_percent = command.percent; }

  void operator()(const SetTariff& command) const { nation.tariff_percent = command.percent; }

  void operator()(const StockpileOrder& command) const {
    Stockpile* stockpile = find_stockpile(nation, command.good);
    if (stockpile == nullptr) stockpile = &nation.stockpiles.emplace_back(Stockpile{command.good});
    stockpile->order = command.per_week;
  }

  void operator()(const BuildFactory& command) const {
    spend_in(command.province, workers, cost_of_factory_level(world, command.province));
    add_factory_level(world, command.province, command.recipe);
  }

  void operator()(const EnactReform& command) const {
    ++nation.reforms[index_of(command.reform)];
    nation.reform_pause_months = balance::politics::reform_pause_months;
    stir(world, id, balance::politics::reform_militancy);
    ++world.tally.reforms;
  }

  void operator()(const Suppress& command) const { nation.suppression_months = command.months; }

  void operator()(const ChooseResearch& command) const { nation.studying = command.tech; }

  void operator()(const Recruit& command) const {
    nation.stocks.stocks[stock::manpower] -= balance::war::army_men;
    spend_in(command.province, peasants, balance::war::recruit_cost);
    raise_army(world, id, command.province, false);
  }

  void operator()(const MoveArmy& command) const {
    find_by_id(world.armies, command.army)->destination = command.to;
  }

  void operator()(const Ally& command) const { set_alliance(world, id, command.nation, true); }

  void operator()(const DeclareWar& command) const { begin_war(world, id, command.nation); }

  void operator()(const OfferPeace& command) const { end_war(world, data, command.war); }

  void operator()(const AnswerEvent& command) const {
    const Choice& choice = data.events[nation.event->event].choices[command.choice];
    nation.event.reset();
    const double gain = choice.treasury_months * monthly_revenue(nation);
    nation.treasury += gain;
    (gain > 0 ? world.books.windfalls : world.books.mishaps) += std::abs(gain);
    if (choice.militancy != 0) stir(world, id, choice.militancy);
    add_prestige(nation, choice.prestige);
    add_toll(nation, choice.deaths * world.realm(id).people());
    double& points = nation.stocks.stocks[stock::research];
    points = std::min(points + choice.research, balance::research::most_points);
    if (choice.price_shock) shock_price(*choice.price_shock);
  }

  void shock_price(const Amount& shock) const {
    const double land_share = world.realm(id).provinces() / static_cast<double>(data.provinces);
    const double force = std::min(1.0, land_share / balance::events::full_shock_land_share);
    world.market.price[shock.good] *= 1 + (shock.quantity - 1) * force;
    hold_price_within(world, data, shock.good, balance::market::shock_range);
  }

  void operator()(const BackSide& command) const {
    world.crisis->backers.push_back({id, command.side});
  }
};

}  // namespace

Objection carry_out(World& world, const GameData& data, NationId nation, const Command& command) {
  const Objection objection = objection_to(world, data, nation, command);
  if (!objection) std::visit(Executor{world, data, nation, world.nations[nation]}, command);
  return objection;
}

}  // namespace reprise::world
