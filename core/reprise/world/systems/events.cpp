// Monthly: now and then a nation draws one of the events whose triggers it meets, by weight.
// One that it leaves unanswered takes its first choice.
#include <reprise/world/systems/systems.hpp>

#include <reprise/base/strict_fp.hpp>
#include <reprise/world/balance.hpp>
#include <reprise/world/calendar.hpp>
#include <reprise/world/commands.hpp>
#include <reprise/world/society.hpp>

#include <algorithm>

namespace reprise::world {
namespace {

double measure(const World& world, NationId id, Metric metric) {
  const Nation& nation = world.nations[id];
  switch (metric) {
    case Metric::year: return static_cast<double>(day_to_date(world.day).year);
    case Metric::unrest: return nation.unrest;
    case Metric::satisfaction: return nation.satisfaction;
    case Metric::minority_share: return world.culture->minority_share[id];
    case Metric::treasury_months: return treasury_months(nation);
    case Metric::at_war: return nation.war ? 1 : 0;
    case Metric::provinces: return world.realm(id).provinces();
    case Metric::techs: return static_cast<double>(nation.techs.size());
  }
  return 0;
}

std::uint32_t weight_for(const World& world, NationId nation, const Event& event) {
  const bool is_triggered =
      std::all_of(event.triggers.begin(), event.triggers.end(), [&](const Trigger& trigger) {
        const double value = measure(world, nation, trigger.metric);
        return value > trigger.above && value < trigger.below;
      });
  return is_triggered ? event.weight : 0;
}

void draw_event(World& world, const GameData& data, NationId nation, Rng& rng) {
  std::uint32_t total = 0;
  for (const Event& event : data.events) total += weight_for(world, nation, event);
  std::uint32_t pick = rng.below(total);
  for (const EventId event : data.events.ids()) {
    const std::uint32_t weight = weight_for(world, nation, data.events[event]);
    if (pick < weight) {
      world.nations[nation].event = PendingEvent{event, balance::events::months_to_answer};
      ++world.tally.events;
      return;
    }
    pick -= weight;
  }
}

}  // namespace

void run_events(World& world, const GameData& data, Rng& rng) {
  for (const NationId nation : world.nations.ids()) {
    std::optional<PendingEvent>& pending = world.nations[nation].event;
    if (!pending) {
      if (rng.chance(balance::events::chance)) draw_event(world, data, nation, rng);
    } else if (pending->months_left > 1) {
      --pending->months_left;
    } else {
      carry_out(world, data, nation, AnswerEvent{0});
    }
  }
}

}  // namespace reprise::world
