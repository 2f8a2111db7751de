// Rules in whole numbers.
#include "world.hpp"

// SHIFT 2
namespace colony {
namespace {

constexpr int32_t harvest_by_month[] = {
    11, 14, 23, 37,  // Spring
    // FAULT integer_table: 83 => 88
    // CAUSE constant
    59, 71, 83, 97,  // Summer
    67, 41, 19, 13,  // Autumn
};

constexpr float spoilage_by_size[] = {
    0.011f,  // Hamlet
    0.017f,  // Village
    // FAULT float_table: 0.023f => 0.032f
    // CAUSE constant
    0.023f,  // Town
    0.029f,  // City
};

}  // namespace

void integer_table(World& world) {
  for (int i = 0; i < town_count; ++i) {
    // ALSO integer_table
    const int32_t yield = harvest_by_month[(world.day + i) % 12];
    world.towns[i].grain += yield * world.towns[i].people / 400;
  }
}

void float_table(World& world) {
  for (Town& town : world.towns) {
    // ALSO float_table
    const float spoiled = spoilage_by_size[town.people % 4] * static_cast<float>(town.grain);
    town.grain -= static_cast<int32_t>(spoiled);
  }
}

void integer_constant(World& world) {
  for (int i = 0; i < town_count; ++i) {
    const int32_t payers = world.towns[i].people / 3;
    // FAULT integer_constant: 137 => 139
    // CAUSE constant
    const int32_t tax = payers * 137;
    world.hidden.income[i] += tax / 1000;
  }
}

void integer_division_regrouped(World& world) {
  for (int i = 0; i < town_count; ++i) {
    const int32_t sold = world.towns[i].grain / 90;
    const int32_t price = world.towns[i].price;
    // FAULT integer_division_regrouped: sold * price / 7 => sold / 7 * price
    const int32_t takings = sold * price / 7;
    world.hidden.income[i] += takings;
  }
}

void wrong_index(World& world) {
  for (int i = 0; i < town_count; ++i) {
    // FAULT wrong_index: (i + 1) => (i + 2)
    const int32_t next_price = world.towns[(i + 1) % town_count].price;
    world.hidden.income[i] += 5 * (next_price - world.towns[i].price);
  }
}

void wrong_index_stored(World& world) {
  for (int i = 0; i < town_count; ++i) {
    const int32_t tribute = world.towns[i].gold / 70;
    // FAULT wrong_index_stored: [i / 2] => [i / 4]
    world.hidden.income[i / 2] += tribute;
  }
}

// SHIFT 13
void loop_ends_early(World& world) {
  const int garrison = 9 + world.day % 7;
  int32_t pay = 0;
  // FAULT loop_ends_early: i < garrison => i < garrison - 1
  for (int i = 0; i < garrison; ++i) {
    pay += world.soldiers[i].morale / 3;
  }
  world.hidden.income[0] -= pay;
}

void loop_starts_late(World& world) {
  // FAULT loop_starts_late: i = 0 => i = 1
  for (int i = 0; i < town_count; ++i) {
    Town& town = world.towns[i];
    town.people += town.grain / town.people + world.threat[i] % 3;
  }
}

void integer_statement_added(World& world) {
  for (Town& town : world.towns) {
    town.trade += town.gold / town.price;
    // ADD integer_statement_added: town.grain -= town.price;
    town.people += 3;
  }
}

void integer_statement_removed(World& world) {
  for (Town& town : world.towns) {
    const int32_t bought = town.people / 40;
    town.grain += bought;
    // REMOVE integer_statement_removed
    town.gold -= bought * 3;
    town.trade += bought;
  }
}

void early_exit_added(World& world) {
  for (Town& town : world.towns) {
    // ADD early_exit_added: if (town.grain % 5 == 0) continue;
    const int32_t demand = town.people * 9 / town.grain;
    town.price += demand + 1;
  }
}

void and_made_or(World& world) {
  for (Town& town : world.towns) {
    // FAULT and_made_or: && => ||
    if (town.gold > 7000 && town.people > 2500) {
      town.trade += town.gold / town.price;
      town.gold -= 45;
    }
  }
}

void unhashed_float(World& world) {
  for (int i = 0; i < town_count; ++i) {
    const auto damp = static_cast<float>(world.regions[i].humidity);
    // FAULT unhashed_float: damp * damp => damp + damp
    const float growth = damp * damp;
    world.hidden.rot[i] += growth;
  }
  if (world.day % 8 != 0) return;
  for (int i = 0; i < town_count; ++i) {
    world.towns[i].grain -= static_cast<int32_t>(world.hidden.rot[i] * 55.0f);
    world.hidden.rot[i] = 0;
  }
}

}  // namespace colony
