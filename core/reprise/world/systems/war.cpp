// Daily: armies march, fight, wear down and besiege, and the war score ends in peace.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/society.hpp>
#include <reprise/world/warfare.hpp>

#include <cstdlib>

namespace reprise::world {
namespace {

// One day in the field, for all armies. Rebels go by the same rules as the rest.
class Campaign {
 public:
  Campaign(World& world, const GameData& data, Rng& rng)
      : world_(world), data_(data), rng_(rng), camps_(world.scratch->camps) {}

  void run() {
    sort_out_armies();
    fight_where_enemies_meet();
    for (const std::uint32_t place : unhindered_) march(world_.armies[place]);
    if (has_spent_army_) disband_spent_armies(world_);
  }

 private:
  // Most armies are at rest. Which are not cannot be predicted, so this has no branch.
  void sort_out_armies() {
    for (const NationId id : world_.nations.ids()) camps_[id] = camp_of(world_.nations[id]);
    Scratch& scratch = *world_.scratch;
    scratch.fielded.resize(world_.armies.size());
    scratch.unhindered.resize(world_.armies.size());
    std::uint32_t fielded = 0;
    std::uint32_t unhindered = 0;
    std::uint32_t place = 0;
    for (const Army& army : world_.armies) {
      const std::uint32_t at_war = camps_[army.nation] != Camp::at_peace ? 1 : 0;
      const std::uint32_t is_fit = army.morale >= balance::war::rally_morale ? 1 : 0;
      const std::uint32_t is_tired = army.morale < balance::war::full_morale ? 1 : 0;
      const std::uint32_t is_away = army.province != army.destination ? 1 : 0;
      scratch.fielded[fielded] = scratch.unhindered[unhindered] = place++;
      fielded += at_war & is_fit;
      unhindered += (is_tired | is_away) & ~(at_war & is_fit);
    }
    fielded_ = std::span(scratch.fielded).first(fielded);
    unhindered_ = std::span(scratch.unhindered).first(unhindered);
  }

  Camp banner_of(const Army& army) const { return camp_of(army, camps_[army.nation]); }

  // Each province has a list of the armies there that have found no enemy yet. Its links are
  // places in `fielded_` plus one, so that 0 ends it.
  void fight_where_enemies_meet() {
    Scratch& scratch = *world_.scratch;
    const auto army_at = [&](std::uint32_t link) -> Army& {
      return world_.armies[fielded_[link - 1]];
    };
    constexpr std::uint32_t has_fought = UINT32_MAX;
    const auto count = static_cast<std::uint32_t>(fielded_.size());
    scratch.next_unopposed.resize(world_.armies.size() + 1);

    for (std::uint32_t own = 1; own <= count; ++own) {
      Army& army = army_at(own);
      const Camp enemy = enemy_of(banner_of(army));
      std::uint32_t* link = &scratch.first_unopposed[army.province];
      while (*link != 0 && banner_of(army_at(*link)) != enemy) {
        link = &scratch.next_unopposed[*link];
      }
      const std::uint32_t foe = *link;
      if (foe == 0) {
        *link = own;
        scratch.next_unopposed[own] = 0;
      } else {
        *link = scratch.next_unopposed[foe];
        scratch.next_unopposed[own] = scratch.next_unopposed[foe] = has_fought;
        fight(army_at(foe), army);
      }
    }
    for (std::uint32_t own = 1; own <= count; ++own) {
      Army& army = army_at(own);
      scratch.first_unopposed[army.province] = 0;
      if (scratch.next_unopposed[own] != has_fought) act_unopposed(army);
    }
  }

  std::uint32_t terrain_at(ProvinceId province) const {
    return index_of(world_.provinces.terrain[province]);
  }

  // Out of battle an army also recovers its morale.
  void march(Army& army) {
    if (army.morale < balance::war::full_morale) ++army.morale;
    if (army.province == army.destination) return;
    if (++army.days_marched < balance::war::march_days[terrain_at(army.province)]) return;
    army.days_marched = 0;
    army.siege_pips = 0;
    int least_cost = INT32_MAX;
    for (const ProvinceId next : data_.geography.neighbours(army.province)) {
      const int cost = data_.geography.distance(next, army.destination) * int{terrain_count} +
                       static_cast<int>(terrain_at(next));
      army.province = cost < least_cost ? next : army.province;
      least_cost = std::min(cost, least_cost);
    }
  }

  void act_unopposed(Army& army) {
    const Camp camp = banner_of(army);
    if (camp_of(world_, army.province) == enemy_of(camp)) {
      lose_men(army, balance::war::attrition_men);
      if (army.province == army.destination) besiege(army, camp);
    } else if (army.is_rebel && army.province == army.destination) {
      army.destination = world_.nations[army.nation].capital;
    }
    march(army);
  }

  void besiege(Army& army, Camp camp) {
    namespace rules = balance::war;
    const std::uint32_t roll = 1 + rng_.below(rules::die_sides);
    army.siege_pips = static_cast<std::uint16_t>(army.siege_pips + roll);
    if (army.siege_pips < rules::siege_pips[terrain_at(army.province)]) return;
    army.siege_pips = 0;
    world_.provinces.occupied[army.province] ^= 1;

    const NationId owner = world_.provinces.owner[army.province];
    const int share = rules::occupation_score / static_cast<int>(world_.realm(owner).provinces());
    const bool topples = army.is_rebel && army.province == world_.nations[owner].capital;
    score(army, camp, topples ? 2 * rules::full_score : std::max(share, rules::least_siege_score));
  }

  double roll_power(const Army& army) {
    namespace rules = balance::war;
    std::uint32_t pips = 1 + rng_.below(rules::die_sides);
    if (camp_of(world_, army.province) == banner_of(army)) {
      pips += rules::defence_pips[terrain_at(army.province)];
    }
    const double armament = world_.nations[army.nation].armament;
    const double kit = army.is_rebel
                           ? rules::rebel_strength
                           : rules::unarmed_strength + (1 - rules::unarmed_strength) * armament;
    return army.men * pips * kit * world_.realm(army.nation).factor(Modifier::combat);
  }

  void suffer(Army& army, double power) {
    const double shock = power * balance::war::morale_per_pip / std::max<double>(army.men, 1);
    army.morale = static_cast<std::uint8_t>(std::max(0.0, army.morale - shock));
    lose_men(army, static_cast<std::uint32_t>(
                       std::min<double>(power * balance::war::kills_per_pip, army.men)));
  }

  void fight(Army& first, Army& second) {
    const double first_power = roll_power(first);
    const double second_power = roll_power(second);
    suffer(first, second_power);
    suffer(second, first_power);
    Army& loser = first.morale < second.morale ? first : second;
    if (loser.morale >= balance::war::rally_morale) return;
    ++world_.tally.battles;
    score(loser, enemy_of(banner_of(loser)), balance::war::battle_score);
    loser.morale = 0;
    loser.destination = world_.nations[loser.nation].capital;
    if (loser.is_rebel) lose_men(loser, loser.men);
  }

  void lose_men(Army& army, std::uint32_t men) {
    men = std::min<std::uint32_t>(men, army.men);
    army.men = static_cast<std::uint16_t>(army.men - men);
    add_toll(world_.nations[army.nation], men);
    if (army.men < balance::war::disband_below_men) has_spent_army_ = true;
  }

  void score(const Army& in_war_of, Camp gainer, int points) {
    constexpr int full = balance::war::full_score;
    War& war = *find_by_id(world_.wars, *world_.nations[in_war_of.nation].war);
    const int change = side_of(gainer) == Side::attacker ? points : -points;
    war.score = static_cast<std::int16_t>(std::clamp(war.score + change, -full, full));
  }

  World& world_;
  const GameData& data_;
  Rng& rng_;
  Table<NationId, Camp>& camps_;
  std::span<const std::uint32_t> fielded_;     ///< Fit to fight in a war.
  std::span<const std::uint32_t> unhindered_;  ///< Not so, but marching or resting.
  bool has_spent_army_ = false;
};

}  // namespace

void run_war(World& world, const GameData& data, Rng& rng) {
  Campaign(world, data, rng).run();
  for (std::size_t place = world.wars.size(); place-- > 0;) {
    War& war = world.wars[place];
    if (++war.days >= balance::war::longest_days ||
        std::abs(war.score) == balance::war::full_score) {
      end_war(world, data, war.id);
    }
  }
}

}  // namespace reprise::world
