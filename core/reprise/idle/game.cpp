#include <reprise/base/format.hpp>
#include <reprise/base/limits.hpp>
#include <reprise/base/text.hpp>
#include <reprise/economy/scale_file.hpp>
#include <reprise/economy/spec_file.hpp>
#include <reprise/idle/game.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/state/from_json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace reprise::idle {
namespace {

using economy::Node;

constexpr std::array<std::string_view, 6> game_keys{"gate_rules", "shop",  "day",
                                                    "offline",    "lamps", "prestige"};

Node node_in(JsonView json, const Game& game) {
  return economy::read_node(json, json.string(), game.economy);
}

/// A node that actions will add to or take from. The lamps' is not: it counts the lit ones.
Node counter_in(JsonView json, const Game& game) {
  const Node node = node_in(json, game);
  if (game.lamps && node == game.lamps->node) {
    json.fail(formatted("{} counts the lit lamps: name another node", in_quotes(json.string())));
  }
  return node;
}

double number_above(JsonView json, double bound) {
  if (!(json.number() > bound)) json.fail_expecting(formatted("a number above {}", bound));
  return json.number();
}

Day read_day(JsonView json) {
  json.allow_keys({"length_seconds", "light_seconds"});
  const std::int64_t length = json["length_seconds"].integer(10, 1'000'000'000);
  return {length * 1000, json["light_seconds"].integer(1, length - 1) * 1000};
}

economy::OfflineCurve read_offline(JsonView json) {
  const auto curve = from_json<economy::OfflineCurve>(json);
  try {
    economy::expect_valid(curve);
  } catch (const Error& error) {
    json.fail(error.what());
  }
  return curve;
}

LampRule read_lamps(JsonView json, const Game& game) {
  json.allow_keys({"node", "fuel", "dregs"});
  const LampRule rule{
      economy::read_steady_node(json["node"], json["node"].string(), game.economy, "lamps"),
      node_in(json["fuel"], game),
      json.find("dregs") ? economy::read_not_negative(json["dregs"]) : 0};
  if (economy::degree_of(game.economy, rule.fuel) == 0) {
    json["fuel"].fail(
        formatted("nothing burns {}: add an edge into it from {}, or name another node",
                  in_quotes(json["fuel"].string()), in_quotes(json["node"].string())));
  }
  const double count = game.start[rule.node];
  if (count != std::floor(count) || count > limits::idle_entities) {
    json["node"].fail(formatted("the lamps to start with must be a whole number up to {}, not {}",
                                limits::idle_entities, count));
  }
  return rule;
}

PrestigeRule read_prestige(JsonView json, const Game& game) {
  json.allow_keys({"node", "from", "first_at"});
  return {counter_in(json["node"], game), node_in(json["from"], game),
          number_above(json["first_at"], 0)};
}

std::vector<ShopItem> read_shop(JsonView json, const Game& game) {
  std::vector<ShopItem> shop;
  std::vector<bool> is_sold(game.start.size());
  for (const JsonView item : json.elements()) {
    item.allow_keys({"node", "currency", "base", "growth"});
    shop.push_back({node_in(item["node"], game),
                    counter_in(item["currency"], game),
                    {economy::read_not_negative(item["base"]), number_above(item["growth"], 0)}});
    const auto node = static_cast<std::size_t>(shop.back().node);
    if (is_sold[node]) {
      item["node"].fail(formatted("{} is in the shop twice", in_quotes(item["node"].string())));
    }
    is_sold[node] = true;
  }
  return shop;
}

std::vector<Weight> read_weights(JsonView json, const Game& game, std::string_view gate) {
  std::vector<Weight> weights;
  for (const auto& member : json.object()) {
    const JsonView each = json.view_of(member.value);
    weights.push_back(
        {economy::read_steady_node(each, member.key, game.economy, "gate " + in_quotes(gate)),
         economy::read_not_negative(each)});
  }
  // The order of a file's keys must not move a bit of the sum.
  std::sort(weights.begin(), weights.end(), [](Weight a, Weight b) { return a.node < b.node; });
  return weights;
}

GateRule read_gate_rule(JsonView json, const Game& game, std::string_view gate) {
  static constexpr std::array<std::string_view, 4> kinds{"day", "night", "wall", "share"};
  const std::string& kind = json["kind"].string();
  const auto found = std::find(kinds.begin(), kinds.end(), kind);
  if (found == kinds.end()) {
    json["kind"].fail(
        formatted("no rule is called {}; {}", in_quotes(kind), suggestion(kind, kinds)));
  }
  GateRule rule;
  rule.kind = static_cast<GateRule::Kind>(found - kinds.begin());
  if (rule.kind == GateRule::Kind::wall) {
    json.allow_keys({"kind", "supply", "demand", "blackout_at"});
    rule.blackout_at = number_above(json["blackout_at"], 1);
  } else if (rule.kind == GateRule::Kind::share) {
    json.allow_keys({"kind", "supply", "demand"});
  } else {
    json.allow_keys({"kind"});
    if (!game.day)
      json.fail(R"(this rule needs a day: add "day" to the file, or use another kind)");
    return rule;
  }
  rule.supply = read_weights(json["supply"], game, gate);
  rule.demand = read_weights(json["demand"], game, gate);
  return rule;
}

std::vector<GateRule> read_gate_rules(JsonView json, const Game& game) {
  const std::span<const std::string> gates = game.economy.gates();
  std::vector<std::optional<GateRule>> given(gates.size());
  if (const auto rules = json.find("gate_rules")) {
    for (const auto& member : rules->object()) {
      const JsonView rule = json.view_of(member.value);
      const auto gate = game.economy.find_gate(member.key);
      if (!gate) rule.fail(R"(no such gate: add it to "gates", or correct the name here)");
      given[static_cast<std::size_t>(*gate)] = read_gate_rule(rule, game, member.key);
    }
  }
  std::vector<GateRule> rules;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    if (!given[i]) {
      json["gates"].at(i).fail(formatted(R"({} has no rule: add one to "gate_rules", or remove it)",
                                         in_quotes(gates[i])));
    }
    rules.push_back(std::move(*given[i]));
  }
  return rules;
}

/// Only the fuel may fall, and its end is solved for. That is why no stock is ever below zero.
void expect_no_debts(JsonView json, const Game& game) {
  for (const economy::Edge& edge : game.economy.edges()) {
    const bool burns = game.lamps && edge.from == game.lamps->node && edge.to == game.lamps->fuel;
    if (edge.per < 0 && !burns) {
      json["edges"].at(edge.declared)["per"].fail(formatted(
          R"(this could take {} below zero: make the rate positive, or name its nodes in "lamps")",
          in_quotes(game.economy.name(edge.to))));
    }
    if (game.lamps && edge.from == game.lamps->fuel) {
      json["edges"].at(edge.declared)["from"].fail("the lamps' fuel cannot produce anything");
    }
  }
}

}  // namespace

bool has_game_keys(const Json& json) {
  return std::any_of(game_keys.begin(), game_keys.end(),
                     [&](std::string_view key) { return json.find(key) != nullptr; });
}

Game read_game(JsonView json) {
  economy::EconomyFile file = economy::read_economy(json, game_keys);
  Game game{file.economy, std::move(file.stocks)};
  if (const auto stocks = json.find("stocks")) {
    for (const auto& stock : stocks->object()) {
      economy::read_not_negative(json.view_of(stock.value));
    }
  }
  if (const auto day = json.find("day")) game.day = read_day(*day);
  if (const auto offline = json.find("offline")) game.offline = read_offline(*offline);
  if (const auto lamps = json.find("lamps")) game.lamps = read_lamps(*lamps, game);
  if (const auto prestige = json.find("prestige")) game.prestige = read_prestige(*prestige, game);
  if (const auto shop = json.find("shop")) game.shop = read_shop(*shop, game);
  std::vector<std::string> items;
  items.reserve(game.shop.size());
  for (const ShopItem& item : game.shop) items.push_back(game.economy.name(item.node));
  game.item_names = ElementNames(std::move(items));
  game.gate_rules = read_gate_rules(json, game);
  expect_no_debts(json, game);
  if (game.day && game.offline.flat_after_seconds * 1000 >
                      static_cast<double>(game.day->length_ms) * limits::idle_days_credited) {
    json["day"].fail(
        formatted("the limit for one absence is {} days: lengthen the day, or lower "
                  "offline.flat_after_seconds",
                  limits::idle_days_credited));
  }
  return game;
}

std::shared_ptr<const Game> default_game() {
  static constexpr unsigned char bytes[] = {
#include "harbour.json.inc"
  };
  static const auto game = std::make_shared<const Game>(
      read_game(parse_json_object({reinterpret_cast<const char*>(bytes), sizeof bytes},
                                  "harbour.json", JsonSyntax::hand_written)));
  return game;
}

}  // namespace reprise::idle
