#include <reprise/world/day_loop.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/base/strict_fp.hpp>
#include <reprise/state/hash.hpp>
#include <reprise/world/calendar.hpp>
#include <reprise/world/systems/systems.hpp>

namespace reprise::world {
namespace {

constexpr std::array<System, 18> the_systems{{
    {"market_guard", Cadence::daily, run_market_guard},
    {"war", Cadence::daily, run_war},

    {"begin_market_week", Cadence::weekly, run_begin_market_week},
    {"production", Cadence::weekly, run_production},
    {"purchases", Cadence::weekly, run_purchases},
    {"stockpile_orders", Cadence::weekly, run_stockpile_orders},
    {"settlement", Cadence::weekly, run_settlement},
    {"prices", Cadence::weekly, run_prices},

    {"budget", Cadence::monthly, run_budget},
    {"population", Cadence::monthly, run_population},
    {"culture", Cadence::monthly, run_culture},
    {"politics", Cadence::monthly, run_politics},
    {"research", Cadence::monthly, run_research},
    {"diplomacy", Cadence::monthly, run_diplomacy},
    {"crisis", Cadence::monthly, run_crisis},
    {"events", Cadence::monthly, run_events},
    {"ai", Cadence::monthly, run_ai},

    {"chronicle", Cadence::yearly, run_chronicle},
}};

/// Within a cadence, `earlier` must run before `later`.
struct Constraint {
  std::string_view earlier;
  std::string_view later;
  std::string_view reason;
};

constexpr std::string_view any_other = "*";
constexpr std::string_view fountain_reason =
    "producers would be paid for goods that nobody bought, which makes money from nothing";

// One more lies inside politics, which suppresses first and measures unrest afterwards.
constexpr std::array<Constraint, 10> constraints{{
    {"begin_market_week", any_other, "it clears the week's flows, and would wipe this week's"},
    {any_other, "prices", "the price move reads the whole week's flows"},
    {"production", "purchases", "buyers would find nothing on offer"},
    {"production", "stockpile_orders", "buyers would find nothing on offer"},
    {"purchases", "settlement", fountain_reason},
    {"stockpile_orders", "settlement", "what nations buy would be missing from producers' pay"},
    {"purchases", "stockpile_orders", "stockpiles sell what pops bought beyond the week's output"},
    {"budget", any_other, "the rest of the month acts on a settled treasury"},
    {any_other, "ai", "the AI decides against a finished world"},
    {"culture", "politics", "unrest is made from the militancy that culture adds"},
}};

void expect_in_order(const System& first, const System& second) {
  if (first.name == second.name) {
    throw Error(formatted("two systems are named {}; rename one", first.name));
  }
  if (first.cadence != second.cadence) return;
  for (const Constraint& constraint : constraints) {
    if ((constraint.earlier == second.name || constraint.earlier == any_other) &&
        (constraint.later == first.name || constraint.later == any_other)) {
      throw Error(formatted("the system {} must run before {}: {}", second.name, first.name,
                            constraint.reason));
    }
  }
}

// Keyed by name, so that adding or moving a system leaves the others' streams alone.
Rng& own_stream(World& world, std::string_view system) {
  if (const auto found = world.streams.find(system); found != world.streams.end()) {
    return found->second;
  }
  const Rng fresh(world.seed ^ static_cast<std::uint64_t>(hash_bytes(system)));
  return world.streams.emplace(system, fresh).first->second;
}

}  // namespace

std::span<const System> system_table() { return the_systems; }

Schedule::Schedule(std::span<const System> systems) : Schedule(unchecked(systems)) {
  for (std::size_t first = 0; first < systems.size(); ++first) {
    for (const System& second : systems.subspan(first + 1)) expect_in_order(systems[first], second);
  }
}

Schedule Schedule::unchecked(std::span<const System> systems) {
  Schedule schedule;
  for (const System& system : systems) {
    schedule.by_cadence_[index_of(system.cadence)].push_back(system);
  }
  return schedule;
}

const Schedule& Schedule::built_in() {
  static const Schedule schedule(the_systems);
  return schedule;
}

void advance_day(World& world, const GameData& data) {
  Tick tick(world.day + 1);
  advance_day(world, data, tick);
}

void advance_day(World& world, const GameData& data, Tick& tick, const Schedule& schedule) {
  ++world.day;
  Rng shared = world.rng;
  const auto run = [&](Cadence cadence) {
    for (const System& system : schedule.due(cadence)) {
      Rng& rng = data.streams == Streams::shared ? shared : own_stream(world, system.name);
      tick.system(system.name, [&] { system.run(world, data, rng); });
    }
  };
  run(Cadence::daily);
  if (world.day % days_per_week == 0) run(Cadence::weekly);
  if (day_to_date(world.day).day == 1) run(Cadence::monthly);
  if (world.day % days_per_year == 0) run(Cadence::yearly);
  world.rng = shared;
}

}  // namespace reprise::world
