#include "warren.h"

#include <string.h>

uint32_t g_day;
uint32_t g_dice;
uint32_t g_last_id;
uint8_t g_grass[PATCHES];
Rabbit* g_rabbits;

unsigned g_workers = 1;
double g_zoom = 1;
double g_camera;

static Rabbit g_pool[MOST_RABBITS];
static Rabbit* g_unused;

static Rabbit* allocate(void) {
  Rabbit* rabbit = g_unused;
  if (rabbit == NULL) return NULL;
  g_unused = rabbit->next;
  reprise_fill_uninitialised(rabbit, sizeof *rabbit);
  return rabbit;
}

static void release(Rabbit* rabbit) {
  reprise_fill_uninitialised(rabbit, sizeof *rabbit);
  rabbit->next = g_unused;
  g_unused = rabbit;
}

/* It takes the caller's line, so that a report names the rule that rolled. */
uint32_t warren_roll(uint32_t bound, const char* file, uint32_t line) {
  g_dice = g_dice * 1664525U + 1013904223U;
  reprise_draw_at(g_dice, 0, file, line);
  return (g_dice >> 16) % bound;
}

void warren_remove_all(void) {
  g_rabbits = g_unused = NULL;
  for (int i = 0; i < MOST_RABBITS; ++i) release(&g_pool[i]);
}

Rabbit* warren_add(uint32_t id, uint8_t patch, Rabbit* mother) {
  Rabbit* rabbit = allocate();
  if (rabbit == NULL) return NULL;
  rabbit->next = g_rabbits;
  rabbit->mother = mother;
  rabbit->id = id;
  rabbit->patch = patch;
  rabbit->energy = MOST_ENERGY / 4;
  g_rabbits = rabbit;
  return rabbit;
}

static void give_birth(uint8_t patch, Rabbit* mother) {
  if (g_last_id < UINT32_MAX && warren_add(g_last_id + 1, patch, mother) != NULL) ++g_last_id;
}

void warren_start(uint64_t seed, unsigned rabbits) {
  g_day = g_last_id = 0;
  g_dice = (uint32_t)(seed ^ (seed >> 32));
  memset(g_grass, MOST_GRASS / 2, sizeof g_grass);
  warren_remove_all();
  while (rabbits-- > 0) give_birth((uint8_t)ROLL(PATCHES), NULL);
}

/* One worker's share. C99 has no threads, so here the workers take turns. */
static void grow(unsigned worker) {
  for (unsigned patch = worker; patch < PATCHES; patch += g_workers) {
    if (g_grass[patch] < MOST_GRASS) ++g_grass[patch];
  }
}

static void graze(Rabbit* rabbit) {
  const uint8_t from = rabbit->mother != NULL ? rabbit->mother->patch : rabbit->patch;
  rabbit->patch = (uint8_t)((from + PATCHES - 1 + ROLL(3)) % PATCHES);
  if (g_grass[rabbit->patch] >= 3 && rabbit->energy <= MOST_ENERGY - 2) {
    g_grass[rabbit->patch] -= 3;
    rabbit->energy += 2;
  }
  --rabbit->energy;
  if (rabbit->energy > MOST_ENERGY / 2 && ROLL(4) == 0) {
    rabbit->energy /= 2;
    give_birth(rabbit->patch, rabbit);
  }
}

static void bury(void) {
  for (Rabbit** link = &g_rabbits; *link != NULL;) {
    Rabbit* rabbit = *link;
    if (rabbit->energy > 0) {
      link = &rabbit->next;
      continue;
    }
    *link = rabbit->next;
    for (Rabbit* other = g_rabbits; other != NULL; other = other->next) {
      if (other->mother == rabbit) other->mother = NULL;
    }
    release(rabbit);
  }
}

void warren_tick(reprise_tick* tick) {
  ++g_day;
  reprise_begin_system(tick, "grow");
  for (unsigned worker = 0; worker < g_workers; ++worker) grow(worker);
  reprise_end_system(tick);
  reprise_begin_system(tick, "graze");
  for (Rabbit* rabbit = g_rabbits; rabbit != NULL; rabbit = rabbit->next) graze(rabbit);
  reprise_end_system(tick);
  reprise_begin_system(tick, "bury");
  bury();
  reprise_end_system(tick);
}

const char* warren_order(const uint8_t* order, size_t size) {
  if (size != 2 || order[0] >= ORDERS) return "there is no such order";
  if (order[1] >= PATCHES) return "there is no such patch";
  if (order[0] == ORDER_SOW) g_grass[order[1]] = MOST_GRASS;
  for (Rabbit* rabbit = g_rabbits; rabbit != NULL; rabbit = rabbit->next) {
    if (order[0] == ORDER_SCARE && rabbit->patch == order[1])
      rabbit->patch = (uint8_t)((rabbit->patch + PATCHES / 2) % PATCHES);
  }
  return NULL;
}

const char* warren_check(void) {
  for (int patch = 0; patch < PATCHES; ++patch) {
    if (g_grass[patch] > MOST_GRASS) return "a patch has too much grass";
  }
  for (const Rabbit* rabbit = g_rabbits; rabbit != NULL; rabbit = rabbit->next) {
    if (rabbit->id == 0 || rabbit->id > g_last_id) return "a rabbit's id was never given out";
    if (rabbit->next != NULL && rabbit->next->id >= rabbit->id) return "the ids are out of order";
    if (rabbit->patch >= PATCHES) return "a rabbit is outside the meadow";
    if (rabbit->energy == 0 || rabbit->energy > MOST_ENERGY) return "a rabbit's energy is wrong";
  }
  return NULL;
}

/* The camera follows the youngest rabbit. */
void warren_draw_frame(double between) {
  if (g_rabbits != NULL) g_camera += (g_rabbits->patch * g_zoom - g_camera) * between;
}
