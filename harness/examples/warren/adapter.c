/* The developer's program, which has every command. The game is in globals, so `game` is unused. */
#include "warren.h"

#include <stdio.h>

/* A meadow has a byte for each patch. */
static bool sow_meadow(const char* path) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return false;
  const bool is_whole = fread(g_grass, 1, PATCHES, file) == PATCHES;
  fclose(file);
  return is_whole && warren_check() == NULL;
}

static void* create(uint64_t seed, reprise_config* config) {
  const int64_t rabbits = reprise_config_int(config, "rabbits", 6);
  const char* meadow = reprise_asset_path("meadow");
  g_zoom = reprise_config_double(config, "zoom", 1);
  if (rabbits < 0 || rabbits > MOST_RABBITS) {
    reprise_refuse_config(config, "the warren cannot hold that many rabbits");
    return NULL;
  }
  warren_start(seed, (unsigned)rabbits);
  if (meadow != NULL && !sow_meadow(meadow)) reprise_refuse_config(config, "that is no meadow");
  return NULL;
}

static void tick(void* game, reprise_tick* now) {
  (void)game;
  warren_tick(now);
}

static const char* apply(void* game, const void* input, size_t size) {
  (void)game;
  return warren_order(input, size);
}

static void save(const void* game, reprise_output* out) {
  (void)game;
  uint8_t bytes[MOST_SAVED_BYTES];
  reprise_write(out, bytes, warren_save(bytes));
}

static const char* load(void* game, const void* bytes, size_t size) {
  (void)game;
  return warren_load(bytes, size);
}

static const char* check(const void* game) {
  (void)game;
  return warren_check();
}

static void frame(void* game, double between) {
  (void)game;
  warren_draw_frame(between);
}

static void bot(const void* game, reprise_bot* player) {
  (void)game;
  if (reprise_bot_below(player, 8) != 0) return;
  uint8_t order[2];
  order[0] = (uint8_t)reprise_bot_below(player, ORDERS);
  order[1] = (uint8_t)reprise_bot_below(player, PATCHES);
  reprise_bot_input(player, order, sizeof order);
}

static void advance(void* game, uint64_t ticks) {
  while (ticks-- > 0) tick(game, NULL);
}

static void set_workers(void* game, unsigned workers) {
  (void)game;
  g_workers = workers;
}

int main(int argc, char** argv) {
  static const char* const local_settings[] = {"zoom=2.5", NULL};
  reprise_sim sim = {.name = "warren",
                     .create = create,
                     .tick = tick,
                     .apply = apply,
                     .visit = warren_visit,
                     .save = save,
                     .load = load,
                     .check = check,
                     .frame = frame,
                     .bot = bot,
                     .advance = advance,
                     .set_workers = set_workers,
                     .workers = 3,
                     .rollback_ticks = 4,
                     .local_settings = local_settings};
  return reprise_main(argc, argv, &sim, 1);
}
