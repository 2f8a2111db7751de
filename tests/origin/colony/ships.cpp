// Rules in floating point.
#include "maths.hpp"

// SHIFT 9
namespace colony {

void float_constant(World& world) {
  for (Ship& ship : world.ships) {
    const float speed = length(ship.velocity);
    // FAULT float_constant: 0.031f => 0.032f
    // CAUSE constant
    const float drag = 0.031f * speed;
    ship.force.x -= drag * ship.velocity.x;
    ship.force.y -= drag * ship.velocity.y;
  }
}

void float_sum_regrouped(World& world) {
  for (Ship& ship : world.ships) {
    const float current = 0.013f * ship.offset.y;
    const float tide = 0.37f / ship.mass;
    // FAULT float_sum_regrouped: (ship.force.x + current) + tide => ship.force.x + (current + tide)
    ship.force.x = (ship.force.x + current) + tide;
  }
}

void float_product_regrouped(World& world) {
  for (Ship& ship : world.ships) {
    const float sail = 0.3f + 0.1f * ship.mass;
    const float trim = 1.0f / (1.0f + ship.heading * ship.heading);
    // FAULT float_product_regrouped: (world.wind.y * sail) * trim => world.wind.y * (sail * trim)
    const float thrust = (world.wind.y * sail) * trim;
    ship.force.y += thrust;
  }
}

void division_by_reciprocal(World& world) {
  for (Ship& ship : world.ships) {
    const float distance = length(ship.offset) + 1.0f;
    // FAULT division_by_reciprocal: / distance => * (1.0f / distance)
    const float pull = ship.offset.x / distance;
    ship.force.x -= pull;
  }
}

void division_by_constant(World& world) {
  for (Ship& ship : world.ships) {
    const float error = world.wind.x - ship.heading;
    // FAULT division_by_constant: / 10.0f => * 0.1f
    const float turn = error / 10.0f;
    ship.heading += turn;
  }
}

// SHIFT 4
void float_wrong_operand(World& world) {
  for (int i = 1; i < ship_count; ++i) {
    Ship& ship = world.ships[i];
    const Ship& leader = world.ships[i - 1];
    const float dx = leader.offset.x - ship.offset.x;
    // FAULT float_wrong_operand: ship.offset.y => ship.offset.x
    const float dy = leader.offset.y - ship.offset.y;
    ship.force.x += 0.02f * dx;
    ship.force.y += 0.02f * dy;
  }
}

void float_comparison(World& world) {
  for (Ship& ship : world.ships) {
    const float speed = length(ship.velocity);
    // FAULT float_comparison: speed > => speed <
    if (speed > 2.5f) {
      ship.velocity.x *= 0.9f;
      ship.velocity.y *= 0.9f;
    }
  }
}

void float_statement_removed(World& world) {
  for (Ship& ship : world.ships) {
    float rudder = world.wind.y - ship.heading;
    // REMOVE float_statement_removed
    rudder /= ship.mass;
    ship.heading += 0.2f * rudder;
  }
}

void float_statement_added(World& world) {
  for (Ship& ship : world.ships) {
    float lift = world.wind.x * ship.heading;
    // ADD float_statement_added: lift -= ship.velocity.y;
    ship.force.y += 0.15f * lift;
  }
}

void inlined_float_helper(World& world) {
  for (Ship& ship : world.ships) {
    // ALSO inlined_float_helper
    const float torque = cross(ship.velocity, world.wind);
    ship.heading += 0.01f * torque / ship.mass;
  }
}

void another_libm_function(World& world) {
  for (Ship& ship : world.ships) {
    const float angle = 0.2f * ship.heading;
    // FAULT another_libm_function: __builtin_tanf => __builtin_sinf
    // CAUSE sin
    const float leeway = __builtin_tanf(angle);
    ship.force.x += 0.1f * leeway;
  }
}

void libm_sine(World& world) {
  for (Ship& ship : world.ships) {
    const float phase = ship.heading + 0.3f * static_cast<float>(world.day);
    // CHECK libm_sine: libm
    // CAUSE sin
    const float swell = __builtin_sinf(phase);
    ship.force.y += swell;
  }
}

void cast_without_clamp(World& world) {
  for (int i = 0; i < town_count; ++i) {
    const float speed = length(world.ships[i].velocity);
    const float cargo = speed * 6e8f;
    // FAULT cast_without_clamp: cargo < 2e9f ? cargo : 2e9f => cargo
    // CAUSE out of range
    const auto value = static_cast<int32_t>(cargo < 2e9f ? cargo : 2e9f);
    world.towns[i].trade += value / 1000;
  }
}

}  // namespace colony
