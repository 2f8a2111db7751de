#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/base/text.hpp>
#include <reprise/idle/state.hpp>

#include <cmath>

namespace reprise::idle {
namespace {

bool is_an_amount(double value) { return value >= 0 && value <= DBL_MAX; }

Violation check_ledger(const Game& game, const IdleState& state) {
  const economy::Stocks& stocks = state.ledger.stocks;
  if (stocks.size() != game.start.size()) {
    return formatted("ledger.stocks: there are {}, for {}", stocks.size(),
                     counted(game.start.size(), "node"));
  }
  for (std::size_t node = 0; node < stocks.size(); ++node) {
    if (is_an_amount(stocks.data()[node])) continue;
    return formatted("ledger.stocks[{}]: the stock of {} must be finite and not negative", node,
                     in_quotes(game.economy.nodes()[node]));
  }
  if (state.clock_ms < 0 || state.clock_ms > last_clock_ms) {
    return formatted("clock_ms: must be from 0 to {}", last_clock_ms);
  }
  const double anchor = state.ledger.at_ms.since_1970();
  const double ahead = anchor - static_cast<double>(state.clock_ms);
  if (ahead < 0 || ahead > clock_drift_ms || anchor != std::floor(anchor)) {
    return formatted("ledger.at_ms: must be a whole number from clock_ms to {} past it",
                     clock_drift_ms);
  }
  return std::nullopt;
}

Violation check_lamps(const Game& game, const IdleState& state) {
  if (state.ids.next > IdSource::most) return formatted("ids.next: is past {}", IdSource::most);
  const std::size_t limit = game.lamps ? limits::idle_entities : 0;
  if (state.lamps.size() > limit) return formatted("lamps: the limit in this game is {}", limit);
  double lit = 0;
  for (std::size_t i = 0; i < state.lamps.size(); ++i) {
    const Lamp& lamp = state.lamps[i];
    if (!was_minted(lamp.id, state.ids)) {
      return formatted("lamps[{}].id: is not below the counter, ids.next", i);
    }
    if (i > 0 && lamp.id <= state.lamps[i - 1].id) {
      return formatted("lamps[{}].id: is not above the one before", i);
    }
    if (!lamp.out_since) ++lit;
  }
  if (game.lamps && state.ledger.stocks[game.lamps->node] != lit) {
    return formatted("lamps: {} are lit, but the stock of {} is {}", lit,
                     in_quotes(game.economy.name(game.lamps->node)),
                     state.ledger.stocks[game.lamps->node]);
  }
  return std::nullopt;
}

}  // namespace

void align_state(const Game& game, IdleState& state) {
  // A list with no names and another length could be of any game, and check_state refuses it.
  economy::Stocks& stocks = state.ledger.stocks;
  if (!stocks.element_names.empty() || stocks.size() == game.start.size()) {
    for (const economy::GoneStock& gone : economy::align_stocks(game.economy, stocks)) {
      if (gone.amount == 0) continue;
      throw Error(formatted("ledger.stocks: the save has {} of {}, which is no node of this game",
                            gone.amount, in_quotes(gone.node)));
    }
  }

  const Purchases& saved = state.bought;
  const std::size_t named = saved.element_names.list().size();
  if (named < saved.size() && saved.size() != game.shop.size()) return;
  const std::vector<std::size_t> places =
      places_among(game.item_names.list(), saved.element_names, saved.size());
  Purchases aligned(game.shop.size());
  aligned.element_names = game.item_names;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] < aligned.size()) {
      aligned[places[i]] = saved[i];
    } else if (saved[i] > 0) {
      throw Error(formatted("bought: the save has {} of {}, which this game does not sell",
                            saved[i], in_quotes(saved.element_names.list()[i])));
    }
  }
  state.bought = std::move(aligned);
}

Violation check_state(const Game& game, const IdleState& state) {
  if (Violation violation = check_ledger(game, state)) return violation;
  if (state.bought.size() != game.shop.size()) {
    return formatted("bought: there are {} counts, for {}", state.bought.size(),
                     counted(game.shop.size(), "item"));
  }
  for (std::size_t i = 0; i < state.bought.size(); ++i) {
    if (state.bought[i] > most_bought) return formatted("bought[{}]: is past {}", i, most_bought);
  }
  if (!is_an_amount(state.credited_seconds)) {
    return "credited_seconds: must be finite and not negative";
  }
  return check_lamps(game, state);
}

}  // namespace reprise::idle
