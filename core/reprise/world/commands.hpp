// All that a nation can be told to do, by the player, the bot or the AI.
#pragma once

#include <reprise/world/world.hpp>

#include <optional>
#include <string_view>
#include <variant>

namespace reprise::world {

struct SetTax {
  std::uint8_t percent;
};
BOOST_DESCRIBE_STRUCT(SetTax, (), (percent))

struct SetTariff {
  std::uint8_t percent;
};
BOOST_DESCRIBE_STRUCT(SetTariff, (), (percent))

/// A standing order to buy each week, or to sell if negative. 0 cancels it.
struct StockpileOrder {
  GoodId good;
  std::int32_t per_week;
};
BOOST_DESCRIBE_STRUCT(StockpileOrder, (), (good, per_week))

/// Founds a factory, or adds a level to the one that is there.
struct BuildFactory {
  ProvinceId province;
  RecipeId recipe;
};
BOOST_DESCRIBE_STRUCT(BuildFactory, (), (province, recipe))

struct EnactReform {
  Reform reform;
};
BOOST_DESCRIBE_STRUCT(EnactReform, (), (reform))

struct Suppress {
  std::uint8_t months;
};
BOOST_DESCRIBE_STRUCT(Suppress, (), (months))

struct ChooseResearch {
  TechId tech;
};
BOOST_DESCRIBE_STRUCT(ChooseResearch, (), (tech))

struct Recruit {
  ProvinceId province;
};
BOOST_DESCRIBE_STRUCT(Recruit, (), (province))

struct MoveArmy {
  EntityId army;
  ProvinceId to;
};
BOOST_DESCRIBE_STRUCT(MoveArmy, (), (army, to))

struct Ally {
  NationId nation;
};
BOOST_DESCRIBE_STRUCT(Ally, (), (nation))

struct DeclareWar {
  NationId nation;
};
BOOST_DESCRIBE_STRUCT(DeclareWar, (), (nation))

/// At the score as it stands.
struct OfferPeace {
  EntityId war;
};
BOOST_DESCRIBE_STRUCT(OfferPeace, (), (war))

struct AnswerEvent {
  std::uint8_t choice;
};
BOOST_DESCRIBE_STRUCT(AnswerEvent, (), (choice))

/// In the open crisis, where the claimant is the attacker.
struct BackSide {
  Side side;
};
BOOST_DESCRIBE_STRUCT(BackSide, (), (side))

using Command = std::variant<SetTax, SetTariff, StockpileOrder, BuildFactory, EnactReform, Suppress,
                             ChooseResearch, Recruit, MoveArmy, Ally, DeclareWar, OfferPeace,
                             AnswerEvent, BackSide>;

/// Why the rules forbid a command; empty if they allow it.
using Objection = std::optional<std::string_view>;

Objection objection_to(const World& world, const GameData& data, NationId nation,
                       const Command& command);

/// Changes nothing if there is an objection.
Objection carry_out(World& world, const GameData& data, NationId nation, const Command& command);

}  // namespace reprise::world
