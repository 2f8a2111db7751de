#include <reprise/world/invariants.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/warfare.hpp>

#include <bitset>

namespace reprise::world {
namespace {

// Far above what play reaches, and far enough below overflow that any product of them is finite.
constexpr double most_money = 1e40;
constexpr double most_units = 1e30;
constexpr double most_batches = 1e5;
// Their sums are exact, and at this many the crowding kills more than are born.
constexpr double most_people = 1e14;

// A NaN is outside every range.
bool is_outside(double value, double least, double most) {
  return (static_cast<int>(value >= least) & static_cast<int>(value <= most)) == 0;
}

// Each step may rely on those before it, since the first fault ends the check.
class StructureCheck {
 public:
  StructureCheck(const World& world, const GameData& data) : world_(world), data_(data) {}

  Violation run() {
    using Self = StructureCheck;
    for (const auto step :
         {&Self::lengths, &Self::market, &Self::provinces, &Self::pops, &Self::nations,
          &Self::factories, &Self::wars, &Self::armies, &Self::crisis, &Self::records}) {
      (this->*step)();
      if (fault_) break;
    }
    return fault_;
  }

 private:
  // A `{}` in a path stands for the index that is being looked at.
  REPRISE_NOINLINE void fail(const char* path, std::string_view cause) {
    if (fault_) return;
    fault_ = formatted("{}: {}", formatted(fmt::runtime(path), at_), cause);
  }
  bool require(bool holds, const char* path, const char* cause) {
    if (!holds) fail(path, cause);
    return holds;
  }
  void in_range(double value, double least, double most, const char* path) {
    if (is_outside(value, least, most)) [[unlikely]] {
      fail(path, formatted("expected a number from {} to {}, found {}", least, most, value));
    }
  }
  template <class Id>
  bool is_index(Id id, std::size_t count, const char* path) {
    if (index_of(id) < count) [[likely]]
      return true;
    fail(path, formatted("expected an index below {}, found {}", count, index_of(id)));
    return false;
  }
  void has_length(std::size_t length, std::size_t expected, const char* path) {
    if (length != expected)
      fail(path, formatted("expected {} entries, found {}", expected, length));
  }
  template <class List, class Check>
  void each(const List& list, Check check) {
    at_ = 0;
    for (const auto& entry : list) {
      check(entry);
      if (fault_) return;
      ++at_;
    }
  }
  // Moves to the first index that is wrong, if any. `verify` checks every tick, so a sound column
  // is passed over in one loop with no branch, which the compiler vectorises.
  template <class IsWrong>
  bool find(std::size_t count, IsWrong is_wrong) {
    const std::uint64_t wrong = run_vectorized([=]() REPRISE_INLINE_LAMBDA {
      std::uint64_t sum = 0;
      for (std::size_t i = 0; i < count; ++i) sum += is_wrong(i) ? 1 : 0;
      return sum;
    });
    if (wrong == 0) return false;
    for (at_ = 0; !is_wrong(at_);) ++at_;
    return true;
  }
  void all_in_range(const std::vector<double>& column, double least, double most,
                    const char* path) {
    const double* values = column.data();
    if (find(column.size(), [=](std::size_t i) { return is_outside(values[i], least, most); })) {
      in_range(values[at_], least, most, path);
    }
  }

  void lengths() {
    if (!require(world_.culture && world_.crisis, "culture, crisis", "missing until healed"))
      return;
    const std::size_t pops = std::size_t{data_.provinces} * pops_per_province;
    has_length(world_.nations.size(), data_.nations, "nations");
    has_length(world_.market.price.size(), data_.goods.size(), "market.price");
    has_length(world_.market.harvest.size(), data_.goods.size(), "market.harvest");
    has_length(world_.market.sell_through.size(), data_.goods.size(), "market.sell_through");
    has_length(world_.market.week.size(), data_.goods.size(), "market.week");
    has_length(world_.provinces.owner.size(), data_.provinces, "provinces.owner");
    has_length(world_.provinces.terrain.size(), data_.provinces, "provinces.terrain");
    has_length(world_.provinces.good.size(), data_.provinces, "provinces.good");
    has_length(world_.provinces.fertility.size(), data_.provinces, "provinces.fertility");
    has_length(world_.provinces.occupied.size(), data_.provinces, "provinces.occupied");
    has_length(world_.pops.size.size(), pops, "pops.size");
    has_length(world_.pops.cash.size(), pops, "pops.cash");
    has_length(world_.pops.satisfaction.size(), pops, "pops.satisfaction");
    has_length(world_.pops.militancy.size(), pops, "pops.militancy");
    has_length(world_.pops.consciousness.size(), pops, "pops.consciousness");
    has_length(world_.culture->of_pop.size(), pops, "culture.of_pop");
    has_length(world_.culture->minority_share.size(), data_.nations, "culture.minority_share");
    has_length(world_.crisis->tension.size(), data_.nations, "crisis.tension");
  }

  void market() {
    constexpr double range = balance::market::shock_range;
    each(data_.goods.ids(), [&](GoodId good) {
      const double base = data_.goods[good].base_price;
      in_range(world_.market.price[good], base / range, base * range, "market.price[{}]");
      in_range(world_.market.harvest[good], balance::production::worst_harvest,
               balance::production::best_harvest, "market.harvest[{}]");
      in_range(world_.market.sell_through[good], 0, 1, "market.sell_through[{}]");
      const Flows& flows = world_.market.week[good];
      for (const double units :
           {flows.produced, flows.released, flows.bought, flows.drawn, flows.unsold}) {
        in_range(units, 0, most_units, "market.week[{}]");
      }
      in_range(flows.wanted, 0, most_money * most_units, "market.week[{}].wanted");
    });
  }

  void provinces() {
    const Provinces& provinces = world_.provinces;
    each(provinces.owner.ids(), [&](ProvinceId id) {
      if (!is_index(provinces.owner[id], data_.nations, "provinces.owner[{}]")) return;
      if (!is_index(provinces.good[id], data_.goods.size(), "provinces.good[{}]")) return;
      require(data_.goods[provinces.good[id]].is_raw, "provinces.good[{}]", "not a raw good");
      is_index(provinces.terrain[id], terrain_count, "provinces.terrain[{}]");
      in_range(provinces.fertility[id], 1, 255, "provinces.fertility[{}]");
      in_range(provinces.occupied[id], 0, 1, "provinces.occupied[{}]");
      require(provinces.occupied[id] == 0 || world_.nations[provinces.owner[id]].war,
              "provinces.occupied[{}]", "its owner is at peace");
    });
  }

  void pops() {
    const Pops& pops = world_.pops;
    all_in_range(pops.cash, 0, most_money, "pops.cash[{}]");
    all_in_range(pops.satisfaction, 0, 1, "pops.satisfaction[{}]");
    all_in_range(pops.militancy, 0, 1, "pops.militancy[{}]");
    all_in_range(pops.consciousness, 0, 1, "pops.consciousness[{}]");
    all_in_range(pops.size, 0, most_people, "pops.size[{}]");
    const double* size = pops.size.data();
    const double* cash = pops.cash.data();
    const std::size_t count = pops.size.size();
    if (find(count / pops_per_class, [=](std::size_t i) { return size[i * pops_per_class] < 1; })) {
      in_range(size[at_ *= pops_per_class], 1, most_people, "pops.size[{}]");
    }
    require(!find(count, [=](std::size_t i) { return size[i] + 0x1p52 - 0x1p52 != size[i]; }),
            "pops.size[{}]", "not a whole number");
    const auto is_vacant_with_cash = [=](std::size_t i) {
      return (static_cast<int>(size[i] == 0) & static_cast<int>(cash[i] != 0)) != 0;
    };
    require(!find(count, is_vacant_with_cash), "pops.cash[{}]", "a vacant place holds cash");
    in_range(count_people(world_), 0, most_people, "pops.size");
    const CultureId* culture = world_.culture->of_pop.data();
    const std::size_t nations = data_.nations;
    if (find(count, [=](std::size_t i) { return index_of(culture[i]) >= nations; })) {
      is_index(culture[at_], nations, "culture.of_pop[{}]");
    }
    all_in_range(world_.culture->minority_share, 0, 1, "culture.minority_share[{}]");
  }

  void nations() {
    each(world_.nations.ids(), [&](NationId id) {
      const Nation& nation = world_.nations[id];
      if (!is_index(nation.capital, data_.provinces, "nations[{}].capital")) return;
      require(world_.provinces.owner[nation.capital] == id, "nations[{}].capital",
              "another nation owns it");
      finances(nation);
      learning(nation);
      for (const std::uint8_t level : nation.reforms) {
        in_range(level, 0, balance::politics::most_reform_level, "nations[{}].reforms");
      }
      in_range(nation.unrest, 0, 1, "nations[{}].unrest");
      in_range(nation.satisfaction, 0, 1, "nations[{}].satisfaction");
      in_range(nation.consciousness, 0, 1, "nations[{}].consciousness");
      in_range(nation.armament, 0, 1, "nations[{}].armament");
      in_range(nation.prestige, -balance::politics::most_prestige, balance::politics::most_prestige,
               "nations[{}].prestige");
      is_index(nation.rank, data_.nations, "nations[{}].rank");
      is_index(nation.side, 2, "nations[{}].side");
      if (nation.event) is_index(nation.event->event, data_.events.size(), "nations[{}].event");
      const Relation* before = nullptr;
      for (const Relation& relation : nation.relations) {
        is_index(relation.other, data_.nations, "nations[{}].relations");
        require(relation.other != id && (before == nullptr || before->other < relation.other),
                "nations[{}].relations", "expected other nations, in ascending order");
        in_range(relation.opinion, -balance::diplomacy::most_opinion,
                 balance::diplomacy::most_opinion, "nations[{}].relations");
        before = &relation;
      }
    });
  }

  void finances(const Nation& nation) {
    in_range(nation.treasury, -most_money, most_money, "nations[{}].treasury");
    in_range(nation.budget.taxes_due, 0, most_money, "nations[{}].budget.taxes_due");
    in_range(nation.budget.tariffs_due, 0, most_money, "nations[{}].budget.tariffs_due");
    in_range(nation.budget.spending, 0, most_money, "nations[{}].budget.spending");
    // Events and indemnities move months of revenue, so it must stay in reach of the books.
    const Books& books = world_.books;
    const double all_money = books.opening_money + books.minted + books.written_off +
                             books.windfalls +
                             (data_.clearing == Clearing::fcfs ? books.paid_to_sellers : 0);
    in_range(nation.budget.revenue, 0, std::min(most_money, 1e3 * all_money),
             "nations[{}].budget.revenue");
    in_range(nation.tax_percent, 0, balance::budget::most_tax_percent, "nations[{}].tax_percent");
    in_range(nation.tariff_percent, 0, balance::budget::most_tariff_percent,
             "nations[{}].tariff_percent");
    std::bitset<256> stored;
    for (const Stockpile& stockpile : nation.stockpiles) {
      constexpr double largest = balance::market::largest_order;
      const char* path = "nations[{}].stockpiles";
      is_index(stockpile.good, data_.goods.size(), path);
      require(!stored[index_of(stockpile.good)], path, "a good is listed twice");
      stored.set(index_of(stockpile.good));
      in_range(stockpile.held, 0, most_units, path);
      in_range(stockpile.order, -largest, largest, path);
      in_range(stockpile.on_sale, 0, largest, path);
    }
  }

  void learning(const Nation& nation) {
    has_length(nation.stocks.stocks.size(), stock::count, "nations[{}].stocks.stocks");
    for (const double amount : nation.stocks.stocks) {
      in_range(amount, 0, most_people, "nations[{}].stocks.stocks");
    }
    in_range(nation.stocks.at_ms.since_1970(), 0, most_units, "nations[{}].stocks.at_ms");
    std::bitset<256> known;
    for (const TechId tech : nation.techs) {
      is_index(tech, data_.techs.size(), "nations[{}].techs");
      require(!known[index_of(tech)], "nations[{}].techs", "a tech is listed twice");
      known.set(index_of(tech));
    }
    if (!nation.studying) return;
    is_index(*nation.studying, data_.techs.size(), "nations[{}].studying");
    require(!known[index_of(*nation.studying)], "nations[{}].studying", "it is known already");
  }

  void factories() {
    namespace rules = balance::production;
    const std::vector<Factory>& all = world_.factories;
    each(all, [&](const Factory& factory) {
      is_index(factory.province, data_.provinces, "factories[{}].province");
      is_index(factory.recipe, data_.recipes.size(), "factories[{}].recipe");
      in_range(factory.level, 1, rules::most_levels, "factories[{}].level");
      in_range(factory.activity, 0, 1, "factories[{}].activity");
      in_range(factory.stocked, 0, most_batches, "factories[{}].stocked");
      in_range(factory.cash, -most_money, 0, "factories[{}].cash");
      require(at_ == 0 || std::pair(all[at_ - 1].province, all[at_ - 1].recipe) <
                              std::pair(factory.province, factory.recipe),
              "factories[{}]", "expected ascending order of province, then recipe");
      require(at_ < rules::most_factories_per_province ||
                  all[at_ - rules::most_factories_per_province].province != factory.province,
              "factories[{}]", "its province has too many factories");
    });
  }

  template <class Entity>
  void has_fresh_id(const std::vector<Entity>& list, const char* path) {
    require(was_minted(list[at_].id, world_.ids), path, "not below the counter, ids.next");
    require(at_ == 0 || list[at_ - 1].id < list[at_].id, path, "expected ascending ids");
  }

  void wars() {
    namespace rules = balance::war;
    require(world_.ids.next <= IdSource::most, "ids.next", "past the last id");
    each(world_.wars, [&](const War& war) {
      has_fresh_id(world_.wars, "wars[{}].id");
      in_range(war.score, -rules::full_score, rules::full_score, "wars[{}].score");
      in_range(war.days, 0, rules::longest_days, "wars[{}].days");
      if (!is_index(war.attacker, data_.nations, "wars[{}].attacker")) return;
      if (!is_index(war.defender, data_.nations, "wars[{}].defender")) return;
      const auto leads = [&](Side side) {
        const Nation& leader = world_.nations[war.leader_of(side)];
        return leader.war == war.id && leader.side == side;
      };
      require(leads(Side::defender) && (war.is_rebellion() || leads(Side::attacker)), "wars[{}]",
              "a leader is not on its side of this war");
    });
    if (fault_) return;
    each(world_.nations.ids(), [&](NationId id) {
      if (!world_.nations[id].war) return;
      const War* war = find_by_id(world_.wars, *world_.nations[id].war);
      require(war != nullptr && (!war->is_rebellion() || war->defender == id), "nations[{}].war",
              "no such war, or another nation's rebellion");
    });
  }

  void armies() {
    namespace rules = balance::war;
    in_range(static_cast<double>(world_.armies.size()), 0,
             data_.provinces * rules::most_armies_per_province, "armies (their number)");
    each(world_.armies, [&](const Army& army) {
      has_fresh_id(world_.armies, "armies[{}].id");
      is_index(army.province, data_.provinces, "armies[{}].province");
      is_index(army.destination, data_.provinces, "armies[{}].destination");
      in_range(army.men, rules::disband_below_men, rules::army_men, "armies[{}].men");
      in_range(army.morale, 0, rules::full_morale, "armies[{}].morale");
      if (!is_index(army.nation, data_.nations, "armies[{}].nation") || !army.is_rebel) return;
      const std::optional<EntityId>& war = world_.nations[army.nation].war;
      require(war && find_by_id(world_.wars, *war)->is_rebellion(), "armies[{}].is_rebel",
              "its nation has no rebellion");
    });
  }

  void crisis() {
    const CrisisState& state = *world_.crisis;
    all_in_range(state.tension, 0, balance::crisis::most_tension, "crisis.tension[{}]");
    if (!state.open) return has_length(state.backers.size(), 0, "crisis.backers");
    const Crisis& open = *state.open;
    is_index(open.claimant, data_.nations, "crisis.open.claimant");
    require(open.claimant != open.holder, "crisis.open", "the claimant is the holder");
    if (!is_index(open.holder, data_.nations, "crisis.open.holder")) return;
    is_index(open.province, data_.provinces, "crisis.open.province");
    require(open.province != world_.nations[open.holder].capital, "crisis.open.province",
            "a capital cannot be claimed");
    each(state.backers, [&](const Backer& backer) {
      is_index(backer.nation, data_.nations, "crisis.backers[{}].nation");
      is_index(backer.side, 2, "crisis.backers[{}].side");
    });
  }

  void records() {
    const Books& books = world_.books;
    for (const double sum : {books.opening_money, books.minted, books.written_off, books.windfalls,
                             books.mishaps, books.spent_by_buyers, books.paid_to_sellers}) {
      in_range(sum, 0, most_money, "books");
    }
    in_range(static_cast<double>(world_.chronicle.size()), 0, balance::chronicle_years,
             "chronicle (its length)");
    each(world_.chronicle, [&](const ChronicleLine& line) {
      in_range(line.people, 0, most_people, "chronicle[{}].people");
      is_index(line.foremost, data_.nations, "chronicle[{}].foremost");
    });
  }

  const World& world_;
  const GameData& data_;
  std::size_t at_ = 0;
  Violation fault_;
};

}  // namespace

Violation check_structure(const World& world, const GameData& data) {
  return StructureCheck(world, data).run();
}

}  // namespace reprise::world
