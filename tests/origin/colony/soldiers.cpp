// Rules in fixed point.
#include "maths.hpp"

namespace colony {

void fixed_operator(World& world) {
  for (const Soldier& soldier : world.soldiers) {
    const Fixed blow = soldier.speed * whole(9);
    // FAULT fixed_operator: blow.raw - => blow.raw +
    const int32_t wound = blow.raw - soldier.armour.raw;
    world.hidden.damage[soldier.target].raw += wound / 3;
  }
}

void fixed_shift(World& world) {
  for (Soldier& soldier : world.soldiers) {
    const Fixed gap = world.soldiers[soldier.target].x - soldier.x;
    // FAULT fixed_shift: >> 4 => >> 3
    const Fixed stride{gap.raw >> 4};
    soldier.x = soldier.x + stride * soldier.speed;
  }
}

void fixed_rounding(World& world) {
  for (Soldier& soldier : world.soldiers) {
    const int64_t product = int64_t{soldier.speed.raw} * 64881;
    // FAULT fixed_rounding: (product + 32768) => product
    const int64_t slowed = (product + 32768) >> 16;
    soldier.speed.raw = static_cast<int32_t>(slowed);
  }
}

void fixed_division_as_shift(World& world) {
  for (Soldier& soldier : world.soldiers) {
    const Fixed gap = world.soldiers[soldier.target].y - soldier.y;
    // FAULT fixed_division_as_shift: / 8 => >> 3
    const int32_t stride = gap.raw / 8;
    soldier.y.raw += stride;
  }
}

// SHIFT 6
void fixed_signedness(World& world) {
  for (Soldier& soldier : world.soldiers) {
    const int32_t drift = soldier.x.raw - soldier.y.raw;
    // FAULT fixed_signedness: drift >> => static_cast<uint32_t>(drift) >>
    const auto push = static_cast<int32_t>(drift >> 12);
    soldier.y.raw += push;
  }
}

void fixed_narrow_product(World& world) {
  for (int i = 0; i < soldier_count; ++i) {
    const auto speed = static_cast<uint32_t>(world.soldiers[i].speed.raw);
    const auto armour = static_cast<uint32_t>(world.soldiers[i].armour.raw);
    // FAULT fixed_narrow_product: uint64_t{speed} => speed
    const uint64_t burden = uint64_t{speed} * armour;
    world.hidden.damage[i].raw += static_cast<int32_t>(burden / 70001);
  }
}

void fixed_constant(World& world) {
  for (Soldier& soldier : world.soldiers) {
    // FAULT fixed_constant: 59392 => 59393
    // CAUSE constant
    const int64_t worn = int64_t{soldier.armour.raw} * 59392;
    soldier.armour.raw = static_cast<int32_t>(worn >> 16) + 9000;
  }
}

void fixed_wrong_operand(World& world) {
  for (const Soldier& attacker : world.soldiers) {
    const Soldier& victim = world.soldiers[attacker.target];
    const Fixed blow = attacker.speed * whole(5);
    // FAULT fixed_wrong_operand: victim.armour => attacker.armour
    const int32_t cover = victim.armour.raw + victim.morale;
    Fixed& damage = world.hidden.damage[attacker.target];
    damage = damage + blow / Fixed{cover};
  }
}

void inlined_fixed_helper(World& world) {
  for (const Soldier& archer : world.soldiers) {
    const Fixed dx = magnitude(world.soldiers[archer.target].x - archer.x);
    const Fixed dy = magnitude(world.soldiers[archer.target].y - archer.y);
    // ALSO inlined_fixed_helper
    const Fixed range = rough_distance(dx, dy);
    world.hidden.damage[archer.target].raw += (whole(90) / (range + whole(10))).raw;
  }
}

void comparison_at_the_edge(World& world) {
  for (int i = 0; i < soldier_count; ++i) {
    Soldier& soldier = world.soldiers[i];
    // FAULT comparison_at_the_edge: < 45 => <= 45
    if (soldier.morale < 45) {
      soldier.x = soldier.x - soldier.speed;
      world.hidden.damage[i].raw += 700;
    }
  }
}

void negated_condition(World& world) {
  for (Soldier& soldier : world.soldiers) {
    // FAULT negated_condition: != 0 => == 0
    if ((soldier.orders & 4U) != 0) {
      soldier.y = soldier.y + soldier.speed;
    } else {
      soldier.morale += 2;
    }
  }
}

void changed_mask(World& world) {
  for (Soldier& soldier : world.soldiers) {
    const uint32_t signal = soldier.orders * 5U + static_cast<uint32_t>(world.day);
    // FAULT changed_mask: 0x3fU => 0x1fU
    const uint32_t heard = signal & 0x3fU;
    soldier.orders = heard ^ (soldier.orders >> 2);
  }
}

void nearest_tie(World& world) {
  for (Soldier& soldier : world.soldiers) {
    int32_t best_gap = 1000;
    for (int other = 0; other < soldier_count; ++other) {
      const int32_t gap = magnitude(world.soldiers[other].x - soldier.y).raw >> 19;
      // FAULT nearest_tie: gap < => gap <=
      if (gap < best_gap) {
        best_gap = gap;
        soldier.target = other;
      }
    }
  }
}

void unhashed_integer(World& world) {
  for (int i = 0; i < soldier_count; ++i) {
    // FAULT unhashed_integer: / 900 => / 800
    const int32_t effort = world.soldiers[i].speed.raw / 900;
    world.hidden.fatigue[i] += effort;
  }
  if (world.day % 10 != 0) return;
  for (int i = 0; i < soldier_count; ++i) {
    world.hidden.damage[i].raw += world.hidden.fatigue[i] * 40;
    world.hidden.fatigue[i] = 0;
  }
}

}  // namespace colony
