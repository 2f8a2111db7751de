/* Rabbits graze a ring of patches. As in many old games, all the state is in globals. */
#pragma once

#include <reprise/reprise.h>

enum { PATCHES = 16, MOST_RABBITS = 48, MOST_GRASS = 60, MOST_ENERGY = 40 };
enum { ORDER_SOW, ORDER_SCARE, ORDERS };
enum { MOST_SAVED_BYTES = 13 + PATCHES + 10 * MOST_RABBITS };

typedef struct Rabbit {
  struct Rabbit* next;
  struct Rabbit* mother; /* NULL once she has died. */
  uint32_t id;
  uint8_t patch;
  uint8_t energy;
} Rabbit;

extern uint32_t g_day;
extern uint32_t g_dice;
extern uint32_t g_last_id;
extern uint8_t g_grass[PATCHES];
extern Rabbit* g_rabbits; /* The youngest first. */

/* These are the player's own, and no tick's outcome depends on them. */
extern unsigned g_workers;
extern double g_zoom;
extern double g_camera;

/* A function that gives text gives NULL if all is well. */
void warren_start(uint64_t seed, unsigned rabbits);
void warren_tick(reprise_tick* tick);
const char* warren_order(const uint8_t* order, size_t size);
const char* warren_check(void);
void warren_draw_frame(double between);
uint32_t warren_roll(uint32_t bound, const char* file, uint32_t line);
#define ROLL(bound) warren_roll((bound), __FILE__, __LINE__)

void warren_remove_all(void);
/* NULL if the pool is full. */
Rabbit* warren_add(uint32_t id, uint8_t patch, Rabbit* mother);

size_t warren_save(uint8_t bytes[MOST_SAVED_BYTES]);
/* After a refusal, start or load another game. */
const char* warren_load(const uint8_t* bytes, size_t size);

void warren_visit(const void* game, reprise_visitor* v);
