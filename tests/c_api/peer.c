/* A player's program: it has the recorder and no harness. `warren_peer NAME TICKS` prints each
 * tick's hash, and writes NAME.replay.jsonl and NAME.bundle. */
#include "fault.h"
#include "warren.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void render(void) {
  static uint32_t sparkle = 7;
  if (has_fault("stray") && g_day == 36) ROLL(2);
  if (!has_fault("sparkle") && !has_fault("sparkle-and-value")) return;
  sparkle = sparkle * 69069U + 1;
  reprise_draw(sparkle, 0);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  char log[256];
  char bundle[256];
  snprintf(log, sizeof log, "%s.replay.jsonl", argv[1]);
  snprintf(bundle, sizeof bundle, "%s.bundle", argv[1]);
  const reprise_sim sim = {.name = "warren", .visit = warren_visit};
  const reprise_recorder_options options = {
      .seed = 5,
      .config = has_fault("config") ? "{" : "{\"rabbits\":8}",
      .log = log,
      .hash_every = 1,
      .hash_systems = true,
  };
  warren_start(options.seed, 8);
  reprise_recorder* recorder = reprise_recorder_open(&sim, NULL, &options);
  for (const unsigned long last = strtoul(argv[2], NULL, 10); g_day < last;) {
    const uint8_t order[2] = {(uint8_t)(g_day % ORDERS), (uint8_t)(g_day % PATCHES)};
    if (g_day % 5 == 0 && warren_order(order, sizeof order) == NULL)
      reprise_recorder_input(recorder, order, sizeof order);
    warren_tick(reprise_recorder_begin_tick(recorder));
    const uint64_t hash = reprise_recorder_end_tick(recorder);
    if (hash != reprise_recorder_hash_at(recorder, g_day)) return 3;
    printf("%016" PRIx64 "\n", hash);
    render();
  }
  const bool is_written = reprise_recorder_dump(recorder, bundle);
  const char* error = reprise_recorder_error(recorder);
  const bool is_well = is_written && error == NULL;
  if (error != NULL) fprintf(stderr, "%s\n", error);
  reprise_recorder_close(recorder);
  return is_well ? 0 : 1;
}
