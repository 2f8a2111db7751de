#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/idle/actions.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::idle {
namespace {

bool sells_lamps(const Game& game, std::size_t item) {
  return game.lamps && game.shop[item].node == game.lamps->node;
}

std::uint64_t room_for(const Game& game, const IdleState& state, std::size_t item) {
  const std::uint64_t room = most_bought - state.bought[item];
  if (!sells_lamps(game, item)) return room;
  return std::min<std::uint64_t>(room, limits::idle_entities - state.lamps.size());
}

std::size_t item_called(const Game& game, const std::string& name) {
  std::vector<std::string_view> names;
  for (const ShopItem& item : game.shop) {
    if (game.economy.name(item.node) == name) return names.size();
    names.emplace_back(game.economy.name(item.node));
  }
  throw Error(formatted("the shop has no {}; {}", in_quotes(name), suggestion(name, names)));
}

void add_lamps(IdleState& state, std::uint64_t count) {
  for (std::uint64_t i = 0; i < count; ++i) state.lamps.push_back({mint_id(state.ids), {}});
}

void pay(const Game& game, IdleState& state, economy::Node currency, double price) {
  double& balance = state.ledger.stocks[currency];
  if (price > balance) {
    throw Error(formatted("that costs {} of {}, and there is {}", price,
                          in_quotes(game.economy.name(currency)), balance));
  }
  balance -= price;
}

}  // namespace

void start_afresh(const Game& game, IdleState& state) {
  state.ledger.stocks = game.start;
  state.bought.assign(game.shop.size(), 0);
  state.bought.element_names = game.item_names;
  state.lamps.clear();
  if (game.lamps) add_lamps(state, static_cast<std::uint64_t>(game.start[game.lamps->node]));
}

std::uint64_t affordable(const Game& game, const IdleState& state, std::size_t item) {
  return economy::max_buyable(game.shop[item].price, state.bought[item],
                              state.ledger.stocks[game.shop[item].currency],
                              room_for(game, state, item));
}

double prestige_gain(const Game& game, const IdleState& state) {
  if (!game.prestige) return 0;
  return std::floor(exact_sqrt(state.ledger.stocks[game.prestige->from] / game.prestige->first_at));
}

void act(const Game& game, IdleState& state, const Buy& buy) {
  const std::size_t index = item_called(game, buy.item);
  const ShopItem& item = game.shop[index];
  std::uint64_t count = buy.amount == Amount::ten ? 10 : 1;
  // Where "max" is none, trying for one gives the reason.
  if (buy.amount == Amount::max) count = std::max(count, affordable(game, state, index));
  if (const std::uint64_t room = room_for(game, state, index); count > room) {
    throw Error(formatted("the limit leaves room for {} more of {}", room, in_quotes(buy.item)));
  }
  pay(game, state, item.currency, economy::bulk_cost(item.price, state.bought[index], count));
  state.bought[index] += count;
  state.ledger.stocks[item.node] += static_cast<double>(count);
  if (sells_lamps(game, index)) add_lamps(state, count);
}

void act(const Game& game, IdleState& state, const Relight& relight) {
  const auto lamp = std::find_if(state.lamps.begin(), state.lamps.end(),
                                 [&](const Lamp& each) { return each.id == relight.lamp; });
  const auto number = static_cast<std::uint64_t>(relight.lamp);
  if (lamp == state.lamps.end()) throw Error(formatted("there is no lamp {}", number));
  if (!lamp->out_since) throw Error(formatted("lamp {} is lit", number));
  pay(game, state, game.lamps->fuel, game.lamps->dregs);
  lamp->out_since.reset();
  state.ledger.stocks[game.lamps->node] += 1;
}

void act(const Game& game, IdleState& state, const Prestige& /*prestige*/) {
  if (!game.prestige) throw Error("this game has no prestige");
  const double gain = prestige_gain(game, state);
  if (gain < 1) {
    throw Error(formatted("prestige needs {} of {}", game.prestige->first_at,
                          in_quotes(game.economy.name(game.prestige->from))));
  }
  const double earned = state.ledger.stocks[game.prestige->node] + gain;
  start_afresh(game, state);
  state.ledger.stocks[game.prestige->node] = earned;
}

}  // namespace reprise::idle
