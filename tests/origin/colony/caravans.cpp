// Rules that depend on memory outside the state.
#include "world.hpp"

namespace colony {
namespace {

int32_t caravans_sent = 0;

}  // namespace

void reset_caravans() { caravans_sent = 0; }

void unset_stack(World& world) {
  Survey survey;
  const int town = world.day % town_count;
  survey_road(world, town, survey);
  const int32_t cost = survey.distance * 2 + survey.danger;
  // CHECK unset_stack: stack-fill
  // CAUSE nothing wrote
  const int32_t toll = survey.toll & 0x7f;
  world.hidden.income[town] -= cost + toll;
}

void unset_heap_integer(World& world) {
  auto* counts = new int32_t[town_count];
  count_stores(world, counts);
  for (int i = 0; i < town_count; ++i) {
    // CHECK unset_heap_integer: heap-fill
    // CAUSE nothing wrote
    const int32_t spare = counts[i] % 100;
    world.hidden.income[i] += spare;
  }
  delete[] counts;
}

void unset_heap_branch(World& world) {
  auto* winds = new Vec2[ship_count];
  read_gauges(world, winds);
  for (int i = 0; i < ship_count; ++i) {
    // CHECK unset_heap_branch: heap-fill
    // CAUSE nothing wrote
    if (winds[i].y != 0.0f) {
      world.ships[i].force.y += 0.5f / world.ships[i].mass;
    }
  }
  delete[] winds;
}

void global_lost_by_reload(World& world) {
  // CHECK global_lost_by_reload: reload
  // VARIABLE caravans_sent
  const int32_t number = ++caravans_sent;
  world.hidden.income[world.day % town_count] += 20 + number * 3;
}

void static_lost_by_resume(World& world) {
  static int32_t last_price = 0;
  Town& town = world.towns[world.day % town_count];
  // CHECK static_lost_by_resume: resume
  // VARIABLE last_price
  const int32_t margin = town.price - last_price;
  town.trade += int64_t{margin} * 12;
  last_price = town.price;
}

}  // namespace colony
