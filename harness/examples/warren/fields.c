/* Apart from adapter.c and its main, so that a player's program can give it to the recorder. */
#include "warren.h"

void warren_visit(const void* game, reprise_visitor* v) {
  (void)game;
  reprise_uint(v, "day", g_day);
  reprise_uint(v, "dice", g_dice);
  reprise_uint(v, "last_id", g_last_id);
  reprise_uints(v, "grass", g_grass, PATCHES, sizeof g_grass[0]);
  reprise_begin_list(v, "rabbits", "id");
  for (const Rabbit* rabbit = g_rabbits; rabbit != NULL; rabbit = rabbit->next) {
    reprise_next_element(v);
    reprise_object(v, rabbit, sizeof *rabbit);
    reprise_uint(v, "id", rabbit->id);
    reprise_pointer(v, "mother", rabbit->mother, sizeof *rabbit);
    reprise_uint(v, "patch", rabbit->patch);
    reprise_uint(v, "energy", rabbit->energy);
  }
  reprise_end(v);
}
