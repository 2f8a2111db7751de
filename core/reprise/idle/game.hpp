// An idle game as its spec file defines it. docs/economy.md has the format.
#pragma once

#include <reprise/economy/cost.hpp>
#include <reprise/economy/graph.hpp>
#include <reprise/economy/offline.hpp>
#include <reprise/json/view.hpp>

#include <memory>

namespace reprise::idle {

struct Weight {
  economy::Node node;
  double each;
};

struct GateRule {
  enum class Kind { day, night, wall, share };

  Kind kind = Kind::day;
  std::vector<Weight> supply;
  std::vector<Weight> demand;
  double blackout_at = 2;
};

struct ShopItem {
  economy::Node node;
  economy::Node currency;
  economy::CostCurve price;
};

/// Counted from 1970, each day starts with its light.
struct Day {
  std::int64_t length_ms;
  std::int64_t light_ms;
};

struct LampRule {
  economy::Node node;
  economy::Node fuel;
  double dregs;  ///< The fuel that a lamp leaves to the others when it goes out.
};

/// Starting again earns floor(sqrt(from / first_at)) of `node`.
struct PrestigeRule {
  economy::Node node;
  economy::Node from;
  double first_at;
};

struct Game {
  economy::Economy economy;
  economy::Stocks start;
  std::vector<GateRule> gate_rules{};  ///< One for each gate.
  std::vector<ShopItem> shop{};
  ElementNames item_names{};  ///< Of the shop.
  std::optional<Day> day{};
  economy::OfflineCurve offline{};
  std::optional<LampRule> lamps{};
  std::optional<PrestigeRule> prestige{};
};

/// Whether the file has any key that a plain economy does not.
bool has_game_keys(const Json& json);

/// Throws Error with file, line, path and cause.
Game read_game(JsonView json);

/// The harbour town that is built in.
std::shared_ptr<const Game> default_game();

}  // namespace reprise::idle
