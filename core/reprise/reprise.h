/* Reprise for a game in C99: see docs/c.md. No C++ exception leaves these functions. One that a
 * call runs into is reported once the game's function has returned. */
#pragma once

#include <reprise/base/arithmetic_notes.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each of these is valid only during the call that it is given to. */
typedef struct reprise_config reprise_config;
typedef struct reprise_tick reprise_tick;
typedef struct reprise_visitor reprise_visitor;
typedef struct reprise_output reprise_output;
typedef struct reprise_bot reprise_bot;

/* A simulation. It needs `name`, `create`, `tick`, and either `visit` or both `save` and `load`.
 * Leave the rest zero. A function that gives text gives NULL if all is well, and else the reason.
 */
typedef struct reprise_sim {
  const char* name;
  /* What it returns is passed on as `game`. A game that lives in globals may return NULL. */
  void* (*create)(uint64_t seed, reprise_config* config);
  void (*destroy)(void* game);
  void (*tick)(void* game, reprise_tick* tick);
  const char* (*apply)(void* game, const void* input, size_t size);
  void (*visit)(const void* game, reprise_visitor* v);
  void (*save)(const void* game, reprise_output* out);
  /* Fills a game that has been created, and may have been played. */
  const char* (*load)(void* game, const void* bytes, size_t size);
  const char* (*check)(const void* game);
  void (*frame)(void* game, double between);
  void (*bot)(const void* game, reprise_bot* bot);
  void (*advance)(void* game, uint64_t ticks);
  double tolerance;
  void (*set_workers)(void* game, unsigned workers);
  unsigned workers;
  unsigned rollback_ticks;
  const char* const* local_settings; /* Ends with NULL. */
} reprise_sim;

/* ---- Draws. They need only reprise::base, and are safe from any thread. */

#define reprise_draw(value, stream) reprise_draw_at((value), (stream), __FILE__, __LINE__)
#define reprise_keyed_draw(value, key) reprise_keyed_draw_at((value), (key), __FILE__, __LINE__)
/* `file` must last as long as the program, as __FILE__ does. */
void reprise_draw_at(uint64_t value, uint64_t stream, const char* file, uint32_t line);
void reprise_keyed_draw_at(uint64_t value, uint64_t key, const char* file, uint32_t line);

/* For an allocator of the game's own: call it on each block that goes out or comes back. */
void reprise_fill_uninitialised(void* block, size_t size);

/* ---- Systems. One that is not ended ends with the tick. */

uint64_t reprise_tick_number(const reprise_tick* tick);
void reprise_begin_system(reprise_tick* tick, const char* name);
void reprise_end_system(reprise_tick* tick);

/* ---- Fields. A NULL name stands for the whole of the current element. */

#define REPRISE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

void reprise_int(reprise_visitor* v, const char* name, int64_t value);
void reprise_uint(reprise_visitor* v, const char* name, uint64_t value);
void reprise_float(reprise_visitor* v, const char* name, float value);
void reprise_double(reprise_visitor* v, const char* name, double value);
void reprise_text(reprise_visitor* v, const char* name, const char* text);
/* Arrays. `size` is that of one element. */
void reprise_ints(reprise_visitor* v, const char* name, const void* first, size_t count,
                  size_t size);
void reprise_uints(reprise_visitor* v, const char* name, const void* first, size_t count,
                   size_t size);
void reprise_reals(reprise_visitor* v, const char* name, const void* first, size_t count,
                   size_t size);

void reprise_begin_group(reprise_visitor* v, const char* name);
/* `key` names the field that tells the elements apart, or is NULL. */
void reprise_begin_list(reprise_visitor* v, const char* name, const char* key);
void reprise_next_element(reprise_visitor* v);
void reprise_end(reprise_visitor* v);

/* A pointer is shown as the place of what it points to. `size` is that of its type, or zero. */
void reprise_pointer(reprise_visitor* v, const char* name, const void* address, size_t size);
/* Says that the current group or element lies here. */
void reprise_object(reprise_visitor* v, const void* address, size_t size);
/* Constant data. It is not hashed, and a pointer into it is shown by its index. */
void reprise_table(reprise_visitor* v, const char* name, const void* first, size_t count,
                   size_t size);

/* ---- Saves, the bot, the config and assets. */

void reprise_write(reprise_output* out, const void* bytes, size_t size);

/* From 0 to one less than `bound`. */
uint32_t reprise_bot_below(reprise_bot* bot, uint32_t bound);
void reprise_bot_input(reprise_bot* bot, const void* input, size_t size);

/* A log whose config has a key that `create` does not ask for is refused. */
int64_t reprise_config_int(reprise_config* config, const char* key, int64_t otherwise);
double reprise_config_double(reprise_config* config, const char* key, double otherwise);
const char* reprise_config_text(reprise_config* config, const char* key, const char* otherwise);
void reprise_refuse_config(reprise_config* config, const char* reason);

/* The absolute path of the file that the running log names so, or NULL. */
const char* reprise_asset_path(const char* name);

/* ---- The harness, in reprise::harness. */

#if defined(__clang__)
#define REPRISE_C_BUILD "Clang C version " __clang_version__, REPRISE_ARITHMETIC_NOTES
#elif defined(__GNUC__)
#define REPRISE_C_BUILD "GNU C version " __VERSION__, REPRISE_ARITHMETIC_NOTES
#else
#define REPRISE_C_BUILD "A C compiler", REPRISE_ARITHMETIC_NOTES
#endif

/* Gives a program every command, for these simulations. It is a macro, so that a report can say
 * what compiled the game. */
#ifdef REPRISE_FUZZER
#define reprise_main(argc, argv, sims, count) \
  reprise_fuzzing_main_of((argc), (argv), (sims), (count), REPRISE_C_BUILD)
#else
#define reprise_main(argc, argv, sims, count) \
  reprise_main_of((argc), (argv), (sims), (count), REPRISE_C_BUILD)
#endif
int reprise_main_of(int argc, char** argv, const reprise_sim* sims, size_t count,
                    const char* compiler, const char* arithmetic);
int reprise_fuzzing_main_of(int argc, char** argv, const reprise_sim* sims, size_t count,
                            const char* compiler, const char* arithmetic);

/* ---- The recorder, in reprise::recorder. Each call takes a NULL recorder, and does nothing. */

typedef struct reprise_recorder reprise_recorder;

/* As reprise::RecorderOptions. Zero stands for the default. */
typedef struct reprise_recorder_options {
  uint64_t seed;
  const char* config; /* JSON */
  const char* log;
  const char* build;
  uint64_t
      first_tick; /* For a game that was loaded: its last tick. The log starts from its save. */
  uint64_t hash_every;
  bool hash_systems;
  size_t ring_ticks;
  size_t ring_bytes;
} reprise_recorder_options;

/* It uses the simulation's name, `visit` and `save`. NULL only if there is no memory. */
#define reprise_recorder_open(sim, game, options) \
  reprise_recorder_open_of((sim), (game), (options), REPRISE_C_BUILD)
reprise_recorder* reprise_recorder_open_of(const reprise_sim* sim, const void* game,
                                           const reprise_recorder_options* options,
                                           const char* compiler, const char* arithmetic);
void reprise_recorder_close(reprise_recorder* recorder);
void reprise_recorder_input(reprise_recorder* recorder, const void* input, size_t size);
reprise_tick* reprise_recorder_begin_tick(reprise_recorder* recorder);
/* These two give zero for a tick that is not hashed. */
uint64_t reprise_recorder_end_tick(reprise_recorder* recorder);
uint64_t reprise_recorder_hash_at(const reprise_recorder* recorder, uint64_t tick);
bool reprise_recorder_dump(reprise_recorder* recorder, const char* bundle);
/* What last went wrong, or NULL. */
const char* reprise_recorder_error(const reprise_recorder* recorder);

#ifdef __cplusplus
}
#endif
