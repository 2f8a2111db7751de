#include "game.hpp"

#include <reprise/world/balance.hpp>
#include <reprise/world/commands.hpp>
#include <reprise/world/relations.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/systems/systems.hpp>
#include <reprise/world/trade.hpp>
#include <reprise/world/warfare.hpp>

namespace reprise::world {
namespace {

class Rules : public ::testing::Test, public Game {
 protected:
  void accept(const Command& command) {
    EXPECT_EQ(carry_out(world, data, me, command).value_or(""), "");
    EXPECT_EQ(violation(), "");
  }
  void refuse(const Command& command, const char* reason) {
    const Hash before = hash();
    EXPECT_THAT(std::string(carry_out(world, data, me, command).value_or("")), HasSubstr(reason));
    EXPECT_EQ(hash(), before) << reason;
  }
  void grant(double money) {
    player().treasury += money;
    (money > 0 ? world.books.windfalls : world.books.mishaps) += std::abs(money);
  }
  Army& army_of(NationId nation) {
    return *std::find_if(world.armies.begin(), world.armies.end(),
                         [&](const Army& army) { return army.nation == nation; });
  }
  void only_war(int days) {
    for (; days > 0; --days) run_war(world, data, world.rng);
  }
  void disband_armies_of(NationId nation) {
    for (Army& army : world.armies)
      army.men = army.nation == nation && !army.is_rebel ? 0 : army.men;
    disband_spent_armies(world);
  }
  /// A neighbour with land to lose.
  NationId rival() {
    for (const Relation& relation : player().relations) {
      if (coveted_province(world, data, me, relation.other)) return relation.other;
    }
    return me;
  }

  NationId me = data.player;
  ProvinceId home = player().capital;
  NationId them = rival();
  ProvinceId abroad = world.nations[them].capital;
};

TEST_F(Rules, TaxesAndTariffsFillTheTreasury) {
  refuse(SetTax{41}, "that high");
  refuse(SetTariff{31}, "that high");
  Game before = *this;
  accept(SetTax{30});
  accept(SetTariff{0});
  play(7);
  before.play(7);
  EXPECT_NEAR(player().budget.taxes_due / before.player().budget.taxes_due, 2, 0.05);
  EXPECT_EQ(player().budget.tariffs_due, 0);
  EXPECT_GT(before.player().budget.tariffs_due, 0);
}

TEST_F(Rules, StockpilesBuyInAGlutAndSellInAShortage) {
  refuse(StockpileOrder{GoodId{30}, 1}, "no such good");
  refuse(StockpileOrder{GoodId{0}, INT32_MIN}, "that large");
  const GoodId grain{0};
  const auto crops = world.provinces.good;
  std::fill(world.provinces.good.begin(), world.provinces.good.end(), grain);
  accept(StockpileOrder{grain, 100});
  EXPECT_EQ(find_stockpile(play(14).player(), grain)->held, 200);

  std::fill(world.provinces.good.begin(), world.provinces.good.end(),
            crops.back() == grain ? GoodId{1} : crops.back());
  accept(StockpileOrder{grain, -200});
  const double treasury = play(7).player().treasury;
  EXPECT_NEAR(play(7).world.market.week[grain].drawn, 200, 1e-6);
  EXPECT_GT(player().treasury, treasury);
  EXPECT_EQ(violation(), "");
}

TEST_F(Rules, AShortageGivesEveryBuyerTheSameShare) {
  std::fill(world.provinces.good.begin(), world.provinces.good.end(), data.raw_goods.back());
  const auto first = static_cast<NationId>(0);
  const auto last = static_cast<NationId>(data.nations - 1);
  const GoodId scarce = data.raw_goods.back();
  std::fill(world.provinces.good.begin() + 4, world.provinces.good.end(), data.raw_goods.front());
  for (const NationId id : world.nations.ids()) {
    carry_out(world, data, id, StockpileOrder{scarce, 1'000});
  }
  play(7);
  const double got = find_stockpile(world.nations[first], scarce)->held;
  EXPECT_GT(got, 0);
  EXPECT_LT(got, 1'000);
  EXPECT_EQ(find_stockpile(world.nations[last], scarce)->held, got);
}

TEST_F(Rules, EachFactoryLevelCostsMoreThanTheLast) {
  const RecipeId recipe = factories_in(world, home).front().recipe;
  refuse(BuildFactory{abroad, recipe}, "another nation's");
  refuse(BuildFactory{ProvinceId{999}, recipe}, "no such province");
  refuse(BuildFactory{home, RecipeId{22}}, "no such recipe");
  grant(-player().treasury);
  refuse(BuildFactory{home, recipe}, "cannot pay");
  grant(1e6);
  const int level = factories_in(world, home).front().level;
  accept(BuildFactory{home, recipe});
  const double first_cost = 1e6 - player().treasury;
  accept(BuildFactory{home, recipe});
  EXPECT_NEAR(1e6 - player().treasury, first_cost * (1 + balance::production::level_cost_growth),
              1e-6);
  EXPECT_EQ(factories_in(world, home).front().level, level + 2);
  for (const RecipeId other : data.recipes.ids())
    carry_out(world, data, me, BuildFactory{home, other});
  EXPECT_EQ(factories_in(world, home).size(), balance::production::most_factories_per_province);
}

TEST_F(Rules, ReformsWaitForConsciousnessAndCalmThePeople) {
  player().consciousness = 0;
  refuse(EnactReform{Reform::health}, "not yet conscious");
  player().consciousness = 1;
  const double militancy = world.pops.militancy[first_pop(home)];
  accept(EnactReform{Reform::health});
  EXPECT_EQ(player().level_of(Reform::health), 1);
  EXPECT_LT(world.pops.militancy[first_pop(home)], militancy);
  refuse(EnactReform{Reform::labour}, "too recent");
}

TEST_F(Rules, SuppressionNeedsMoney) {
  refuse(Suppress{7}, "that long");
  accept(Suppress{3});
  EXPECT_EQ(player().suppression_months, 3);
  grant(-1e6);
  refuse(Suppress{3}, "cannot pay");
}

TEST_F(Rules, ResearchBuysATechThatOtherSystemsRead) {
  refuse(ChooseResearch{TechId{60}}, "no such tech");
  refuse(ChooseResearch{TechId{1}}, "before it");
  accept(ChooseResearch{TechId{0}});
  EXPECT_EQ(play_years(4).player().techs, std::vector{TechId{0}});
  EXPECT_EQ(world.realm(me).factor(Modifier::land_output), 1 + data.techs[TechId{0}].bonus);
  refuse(ChooseResearch{TechId{0}}, "known already");
}

TEST_F(Rules, RecruitsComeFromManpower) {
  player().stocks.stocks[stock::manpower] = 3'500;
  const std::uint32_t armies = world.realm(me).armies;
  refuse(Recruit{abroad}, "another nation's");
  accept(Recruit{home});
  EXPECT_EQ(world.realm(me).armies, armies + 1);
  refuse(Recruit{home}, "too little manpower");
}

TEST_F(Rules, AnArmyReachesAnyProvinceByTheShortestWay) {
  refuse(MoveArmy{army_of(them).id, home}, "does not obey");
  refuse(MoveArmy{EntityId{9999}, home}, "no such army");
  Army& army = army_of(me);
  for (const ProvinceId from : world.provinces.owner.ids()) {
    for (const ProvinceId to : {ProvinceId{0}, ProvinceId{6}, ProvinceId{41}, ProvinceId{47}}) {
      army.province = from;
      ASSERT_FALSE(carry_out(world, data, me, MoveArmy{army.id, to}));
      only_war(data.geography.distance(from, to) * balance::war::march_days.back());
      ASSERT_EQ(army.province, to);
    }
  }
}

TEST_F(Rules, AlliesJoinAWar) {
  relation_of(world, them, me).opinion = 0;
  refuse(Ally{them}, "too low");
  refuse(Ally{me}, "itself");
  relation_of(world, them, me).opinion = 50;
  accept(Ally{them});
  refuse(DeclareWar{them}, "allies");
  const NationId third = player().relations[player().relations[0].other == them ? 1 : 0].other;
  accept(DeclareWar{third});
  EXPECT_EQ(world.nations[them].war, player().war);
  EXPECT_EQ(world.nations[them].side, Side::attacker);
}

TEST_F(Rules, SiegesWinAWarAndPeaceMovesTheBorder) {
  accept(DeclareWar{them});
  const EntityId war = *player().war;
  refuse(DeclareWar{them}, "at war");
  refuse(OfferPeace{war}, "only just begun");
  disband_armies_of(them);
  const ProvinceId prize = *coveted_province(world, data, me, them);
  army_of(me).province = army_of(me).destination = prize;
  only_war(200);
  EXPECT_EQ(world.provinces.occupied[prize], 1);
  EXPECT_LT(army_of(me).men, balance::war::army_men);
  EXPECT_GT(world.wars[0].score, 0);

  world.wars[0].score = 10;
  refuse(OfferPeace{war}, "still hopes");
  world.wars[0].score = balance::war::score_per_province;
  accept(OfferPeace{war});
  EXPECT_EQ(world.provinces.owner[prize], me);
  EXPECT_FALSE(player().war);
  refuse(DeclareWar{them}, "truce");
}

TEST_F(Rules, TheStrongerArmyRoutsTheWeaker) {
  accept(DeclareWar{them});
  army_of(them).men = 1'000;
  for (Army& army : world.armies)
    army.province = army.destination = world.nations[army.nation].capital;
  army_of(them).province = army_of(them).destination = home;
  only_war(10);
  EXPECT_EQ(world.tally.battles, 1U);
  EXPECT_EQ(world.wars[0].score, balance::war::battle_score);
  EXPECT_EQ(army_of(them).destination, abroad);
  EXPECT_GT(world.nations[them].toll, 0U);
}

TEST_F(Rules, RebelsWhoTakeTheCapitalForceAReform) {
  disband_armies_of(me);
  begin_rebellion(world, me, world.rng);
  refuse(OfferPeace{*player().war}, "rebels do not treat");
  refuse(MoveArmy{army_of(me).id, home}, "does not obey");
  only_war(700);
  EXPECT_FALSE(player().war);
  EXPECT_EQ(player().level_of(Reform::suffrage), 1);
  EXPECT_EQ(violation(), "");
}

TEST_F(Rules, AnEventTakesItsAnswerOrElseItsFirstChoice) {
  refuse(AnswerEvent{0}, "no event");
  data.events = {{"gift", 1, {}, {{.name = "glory", .prestige = 50}, {"gold", 2}}}};
  player().event = PendingEvent{EventId{0}, 1};
  Game silent = *this;
  refuse(AnswerEvent{2}, "no such choice");
  const double expected = player().treasury + 2 * monthly_revenue(player());
  accept(AnswerEvent{1});
  EXPECT_EQ(player().treasury, expected);
  EXPECT_EQ(silent.play(31).player().prestige, 50);
}

TEST_F(Rules, ACrisisEndsInASettlementOrInAWar) {
  refuse(BackSide{Side::attacker}, "no crisis");
  const NationId other = player().relations[player().relations[0].other == them ? 1 : 0].other;
  const ProvinceId prize = *coveted_province(world, data, me, them);
  world.crisis->open = Crisis{other, them, prize, 1};
  player().rank = 9;
  refuse(BackSide{Side::attacker}, "only a great power");
  player().rank = 0;
  accept(BackSide{Side::attacker});
  refuse(BackSide{Side::defender}, "already");

  Game even = *this;
  while (even.world.realm(them).armies < world.realm(me).armies + world.realm(other).armies) {
    raise_army(even.world, them, abroad, false);
  }
  run_crisis(even.world, data, world.rng);
  ASSERT_EQ(even.world.wars.size(), 1U);
  EXPECT_EQ(even.player().war, even.world.wars[0].id);

  disband_armies_of(them);
  run_crisis(world, data, world.rng);
  EXPECT_TRUE(world.wars.empty());
  EXPECT_EQ(world.provinces.owner[prize], other);
}

TEST_F(Rules, DeepDebtEndsInABookedBankruptcy) {
  grant(-1e7);
  play(31);
  EXPECT_GT(player().default_months, 0);
  EXPECT_GT(world.books.written_off, 9e6);
  EXPECT_EQ(violation(), "");
  refuse(Recruit{home}, "bankrupt");
}

}  // namespace
}  // namespace reprise::world
