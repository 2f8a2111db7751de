// Every tuning constant of the world's rules. Changing one changes the goldens.
#pragma once

#include <reprise/world/game_data.hpp>

#include <array>
#include <cstdint>

namespace reprise::world::balance {

inline constexpr Clearing default_clearing = Clearing::settle;

namespace start {
inline constexpr std::uint32_t least_people = 25'000;  ///< In a province.
inline constexpr std::uint32_t most_people = 55'000;
inline constexpr std::array<double, class_count> class_shares{0.72, 0.20, 0.05, 0.03};
inline constexpr std::array<double, class_count> cash_per_head{0.4, 0.7, 1.2, 8};
inline constexpr double minority_chance = 0.4;
inline constexpr double second_factory_chance = 0.45;
inline constexpr double treasury_per_province = 5'000;
inline constexpr double satisfaction = 0.7;
inline constexpr double militancy = 0.1;
inline constexpr double consciousness = 0.1;
inline constexpr std::uint8_t tax_percent = 15;
inline constexpr std::uint8_t tariff_percent = 5;
inline constexpr std::uint32_t least_fertility = 70;
inline constexpr std::uint32_t most_fertility = 130;
inline constexpr double terrain_clumping = 0.6;
inline constexpr std::uint32_t minority_reach = 3;
inline constexpr double revenue_per_province = 3'000;
inline constexpr double manpower_share = 0.02;
inline constexpr double arms_in_store = 0.25;
inline constexpr double arms_value_per_head = 0.001;
}  // namespace start

namespace market {
/// A price stays within this factor of its base. An event may throw it further, for a day.
inline constexpr double price_range = 5;
inline constexpr double shock_range = 50;
inline constexpr double price_step = 0.12;  ///< Times the week's imbalance, from -1 to 1.
inline constexpr double price_pull = 0.004;
inline constexpr double reserve_value_per_province = 8'000;
inline constexpr double largest_order = 1e6;
}  // namespace market

namespace production {
inline constexpr double land_value_per_peasant = 0.1;  ///< A week, at base prices.
inline constexpr double weather_step = 0.06;
inline constexpr double weather_memory = 0.97;
inline constexpr double worst_harvest = 0.5;
inline constexpr double best_harvest = 1.5;
inline constexpr double occupied_output = 0.6;
inline constexpr double workers_per_level = 4'000;
inline constexpr double full_activity_margin = 0.3;
inline constexpr double least_activity = 0.1;
inline constexpr double activity_step = 0.1;
/// Each week this share of provinces think of changing to a dearer raw good.
inline constexpr std::uint32_t provinces_per_replanting = 200;
inline constexpr double replanting_gain = 1.35;
inline constexpr std::array<double, class_count> land_shares{0.74, 0.05, 0.06, 0.15};
inline constexpr std::array<double, class_count> factory_shares{0.0, 0.62, 0.08, 0.30};
inline constexpr double wage_share_per_reform = 0.04;
inline constexpr double first_level_cost = 20'000;
inline constexpr double level_cost_growth = 1.12;
inline constexpr std::uint8_t most_levels = 40;
inline constexpr std::uint32_t most_factories_per_province = 2;
inline constexpr double credit_per_level = 3'000;
}  // namespace production

namespace pops {
inline constexpr double luxury_spending = 0.04;  ///< Of the cash that other needs leave.
inline constexpr std::array<double, tier_count> tier_weights{0.45, 0.35, 0.20};
/// Everyday and luxury needs grow by this for each tech that the average nation knows.
inline constexpr double wants_per_tech = 0.035;
inline constexpr double satisfaction_step = 0.1;
inline constexpr double birth_rate = 0.0018;  ///< A month, like the next four.
inline constexpr double births_per_satisfaction = 0.001;
inline constexpr double death_rate = 0.0017;
inline constexpr double crowding_death_rate = 0.0005;
inline constexpr double occupation_death_rate = 0.002;
inline constexpr double worst_death_rate = 0.5;
inline constexpr double health_per_reform = 0.04;
inline constexpr double people_per_fertility = 1'000;
inline constexpr double migrant_share = 0.02;
inline constexpr double migration_gain = 0.02;
inline constexpr double class_change_step = 0.7;
inline constexpr double class_change_gap = 0.05;
inline constexpr double spare_workers = 0.04;  ///< Of the people, over and above the jobs.
inline constexpr double most_workers = 0.55;
inline constexpr double scholars_per_reform = 0.01;
inline constexpr double merge_below_share = 0.02;
inline constexpr double split_above = 100;
inline constexpr double split_share = 0.33;
}  // namespace pops

namespace budget {
inline constexpr std::uint8_t most_tax_percent = 40;
inline constexpr std::uint8_t most_tariff_percent = 30;
inline constexpr double pay_per_soldier = 0.45;  ///< A month, like the next five.
inline constexpr double arms_value_per_soldier = 0.08;
inline constexpr double officials_per_head = 0.02;
inline constexpr double reform_cost_per_head = 0.005;
inline constexpr double police_per_head = 0.03;
inline constexpr double interest = 0.008;
inline constexpr double wartime_pay = 3;
inline constexpr double least_revenue = 500;
inline constexpr double bankrupt_at_months = 14;
inline constexpr std::uint8_t default_months = 48;
inline constexpr double default_prestige = -20;
inline constexpr double hoard_months = 12;   ///< Anything above goes to public works.
inline constexpr double most_minting = 0.2;  ///< Of revenue, once prices are this far below par:
inline constexpr double full_minting_gap = 0.2;
inline constexpr double default_militancy = 0.1;
inline constexpr double revenue_step = 0.2;
}  // namespace budget

namespace culture {
inline constexpr double minority_militancy = 0.008;
inline constexpr double minority_consciousness = 0.003;
inline constexpr double relief_per_suffrage = 0.15;
inline constexpr double assimilation = 0.01;  ///< A year.
inline constexpr double convert_below_militancy = 0.4;
}  // namespace culture

namespace politics {
inline constexpr double militancy_step = 0.03;
inline constexpr double militancy_per_want = 0.6;
inline constexpr double militancy_per_tax = 0.3;
inline constexpr double calm_per_suffrage = 0.04;
inline constexpr double consciousness_step = 0.01;
inline constexpr double consciousness_per_scholar_share = 2;
inline constexpr double consciousness_per_tech = 0.01;
inline constexpr std::uint8_t most_reform_level = 3;
inline constexpr double consciousness_per_reform = 0.05;  ///< Needed for each reform so far.
inline constexpr std::uint8_t reform_pause_months = 60;
inline constexpr double reform_militancy = -0.04;
inline constexpr std::uint8_t suppression_months = 6;
inline constexpr double suppressed_militancy = 0.93;
inline constexpr double suppressed_consciousness = 0.01;
inline constexpr double rebellion_unrest = 0.27;
inline constexpr double rebellion_chance_per_unrest = 0.08;
inline constexpr std::uint32_t provinces_per_rebel_army = 2;
inline constexpr double militancy_after_rebellion = -0.2;
inline constexpr double prestige_decay = 0.995;
inline constexpr double most_prestige = 1'000;
}  // namespace politics

namespace research {
inline constexpr double points_per_scholar_day = 0.007;
inline constexpr double manpower_per_head_day = 0.00004;
inline constexpr double most_manpower_share = 0.05;
inline constexpr double most_points = 1e6;
inline constexpr double bonus_per_schools = 0.1;
inline constexpr double in_default = 0.5;
inline constexpr double discount_when_all_know = 0.5;
}  // namespace research

namespace war {
inline constexpr std::uint32_t army_men = 3'000;
inline constexpr std::uint32_t disband_below_men = 300;
inline constexpr std::uint32_t spare_armies = 2;  ///< Allowed beyond one for each province.
inline constexpr std::uint32_t most_armies_per_province = 8;
inline constexpr double recruit_cost = 1'500;
inline constexpr std::uint32_t reinforcements = 400;
inline constexpr std::uint8_t full_morale = 100;
inline constexpr std::uint8_t rally_morale = 40;
inline constexpr std::uint32_t die_sides = 6;
inline constexpr double kills_per_pip = 0.004;
inline constexpr std::uint32_t morale_per_pip = 2;
inline constexpr double unarmed_strength = 0.6;
inline constexpr double rebel_strength = 0.9;
inline constexpr std::uint32_t attrition_men = 3;
/// By terrain: plains, forest, hills, mountains.
inline constexpr std::array<std::uint8_t, 4> march_days{5, 7, 8, 12};
inline constexpr std::array<std::uint32_t, 4> defence_pips{0, 1, 1, 2};
inline constexpr std::array<std::uint16_t, 4> siege_pips{300, 360, 420, 540};
inline constexpr int full_score = 100;
inline constexpr int battle_score = 2;
inline constexpr int occupation_score = 110;  ///< For all of a nation's land.
inline constexpr int least_siege_score = 5;
inline constexpr int score_per_province = 40;
inline constexpr std::uint16_t longest_days = 4 * 365;
inline constexpr std::uint16_t earliest_peace_days = 180;
inline constexpr std::uint16_t weary_days = 2 * 365;
inline constexpr double victory_prestige = 10;
inline constexpr double indemnity_months = 4;
}  // namespace war

namespace diplomacy {
inline constexpr int most_opinion = 100;
inline constexpr int ally_goodwill = 50;
inline constexpr int shared_suffrage_goodwill = 20;
inline constexpr int ill_will_per_infamy = 1;
inline constexpr int mood_swing = 8;
inline constexpr int opinion_inertia = 16;
inline constexpr int ally_from_opinion = 25;
inline constexpr int alliance_ends_below = -10;
inline constexpr std::uint32_t most_allies = 2;
inline constexpr int war_opinion = -60;
inline constexpr std::uint8_t truce_months = 60;
inline constexpr std::uint8_t infamy_per_province = 20;
inline constexpr std::uint8_t most_infamy = 100;
inline constexpr std::uint32_t nations_per_power = 8;
inline constexpr std::uint32_t least_powers = 3;
inline constexpr double score_per_level = 2;
inline constexpr double score_per_army = 3;
}  // namespace diplomacy

namespace crisis {
inline constexpr double tension_per_minority_unrest = 0.12;
inline constexpr double tension_per_infamy = 0.0002;
inline constexpr double tension_decay = 0.995;
inline constexpr double opens_at_tension = 1;
inline constexpr double most_tension = 10;
inline constexpr std::uint8_t months = 8;
inline constexpr std::uint8_t pause_months = 30;
inline constexpr double backs_down_at_odds = 1.8;
inline constexpr double prestige = 8;
}  // namespace crisis

namespace events {
inline constexpr double chance = 0.04;  ///< For a nation, each month.
inline constexpr std::uint8_t months_to_answer = 3;
/// A price shock is as strong as written for a nation with this share of the land, or more.
inline constexpr double full_shock_land_share = 0.02;
}  // namespace events

namespace ai {
inline constexpr double armies_per_province = 0.6;
inline constexpr double raise_taxes_below_months = 1;
inline constexpr double cut_taxes_above_months = 9;
inline constexpr double cut_taxes_above_unrest = 0.33;
inline constexpr std::uint8_t least_tax_percent = 8;
inline constexpr std::uint8_t highest_tax_percent = 28;
inline constexpr double build_above_margin = 0.3;
inline constexpr double build_above_staffing = 0.95;
inline constexpr std::uint32_t samples = 3;
inline constexpr double cheap_price = 0.85;
inline constexpr double dear_price = 1.15;
inline constexpr double weeks_to_fill_reserve = 52;
inline constexpr double reform_chance_per_unrest = 0.15;
inline constexpr double suppress_above_unrest = 0.36;
inline constexpr double suppress_chance = 0.08;
inline constexpr double war_chance = 0.05;
inline constexpr double war_odds = 0.9;
inline constexpr int war_below_opinion = 5;
inline constexpr std::uint8_t war_below_infamy = 25;
inline constexpr double peace_chance = 0.12;
inline constexpr double backing_chance = 0.15;
inline constexpr double alliance_chance = 0.1;
inline constexpr double defence_chance = 0.5;
inline constexpr double tariff_chance = 0.15;
inline constexpr std::uint8_t highest_tariff_percent = 12;
inline constexpr double stockpile_chance = 0.3;
inline constexpr double weekly_arms_share = 0.3;  ///< Of what the armies use in a month.
/// Each day, for the bot that plays the player's nation.
inline constexpr double bot_acts = 0.04;
inline constexpr double bot_blunders = 0.004;
}  // namespace ai

inline constexpr std::uint32_t chronicle_years = 50;

}  // namespace reprise::world::balance
