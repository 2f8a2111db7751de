/* A save is written a byte at a time, so it is the same on every machine. */
#include "warren.h"

typedef struct Reader {
  const uint8_t* bytes;
  size_t size;
  size_t used; /* Past `size` if the save is cut short. */
} Reader;

static void put(uint8_t** out, uint32_t value, int bytes) {
  for (int i = 0; i < bytes; ++i) *(*out)++ = (uint8_t)(value >> (8 * i));
}

static uint32_t get(Reader* in, int bytes) {
  uint32_t value = 0;
  for (int i = 0; i < bytes; ++i, ++in->used) {
    if (in->used < in->size) value |= (uint32_t)in->bytes[in->used] << (8 * i);
  }
  return value;
}

size_t warren_save(uint8_t bytes[MOST_SAVED_BYTES]) {
  const Rabbit* rabbits[MOST_RABBITS];
  uint32_t count = 0;
  for (const Rabbit* each = g_rabbits; each != NULL; each = each->next) rabbits[count++] = each;

  uint8_t* out = bytes;
  put(&out, g_day, 4);
  put(&out, g_dice, 4);
  put(&out, g_last_id, 4);
  for (int patch = 0; patch < PATCHES; ++patch) put(&out, g_grass[patch], 1);
  put(&out, count, 1);
  /* The oldest first, so that a mother is loaded before her young. */
  while (count-- > 0) {
    const Rabbit* rabbit = rabbits[count];
    put(&out, rabbit->id, 4);
    put(&out, rabbit->mother != NULL ? rabbit->mother->id : 0, 4);
    put(&out, rabbit->patch, 1);
    put(&out, rabbit->energy, 1);
  }
  return (size_t)(out - bytes);
}

const char* warren_load(const uint8_t* bytes, size_t size) {
  Reader in = {bytes, size, 0};
  g_day = get(&in, 4);
  g_dice = get(&in, 4);
  g_last_id = get(&in, 4);
  for (int patch = 0; patch < PATCHES; ++patch) g_grass[patch] = (uint8_t)get(&in, 1);
  warren_remove_all();
  for (uint32_t count = get(&in, 1); count > 0; --count) {
    const uint32_t id = get(&in, 4);
    const uint32_t mother_id = get(&in, 4);
    Rabbit* mother = mother_id != 0 ? g_rabbits : NULL;
    while (mother != NULL && mother->id != mother_id) mother = mother->next;
    if (mother_id != 0 && mother == NULL) return "a rabbit's mother is not in the save";
    Rabbit* rabbit = warren_add(id, (uint8_t)get(&in, 1), mother);
    if (rabbit == NULL) return "the save has too many rabbits";
    rabbit->energy = (uint8_t)get(&in, 1);
  }
  return in.used != size ? "the save has the wrong length" : warren_check();
}
