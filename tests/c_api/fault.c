#include "fault.h"

#include <stdlib.h>
#include <string.h>

bool has_fault(const char* name) {
  const char* fault = getenv("FAULT");
  return fault != NULL && strcmp(fault, name) == 0;
}

static void visit_wrongly(const void* game, reprise_visitor* v) {
  static const uint8_t bytes[6];
  (void)game;
  reprise_int(v, "first", 1);
  if (has_fault("visit-extra-end")) reprise_end(v);
  if (has_fault("visit-no-end")) reprise_begin_group(v, "open");
  if (has_fault("visit-no-list")) reprise_next_element(v);
  if (has_fault("visit-odd-size")) reprise_uints(v, "odd", bytes, 2, 3);
  reprise_begin_list(v, "list", NULL);
  if (!has_fault("visit-no-element")) reprise_next_element(v);
  reprise_int(v, "last", 2);
  reprise_end(v);
}

void spoil(reprise_sim* sim) {
  const char* fault = getenv("FAULT");
  if (fault != NULL && strstr(fault, "visit-") == fault) sim->visit = visit_wrongly;
  if (getenv("SAVE_ONLY") != NULL) sim->visit = NULL;
  if (has_fault("no-name")) sim->name = NULL;
  if (has_fault("no-create")) sim->create = NULL;
  if (has_fault("no-tick")) sim->tick = NULL;
  if (has_fault("no-apply")) sim->apply = NULL;
  if (has_fault("no-save")) sim->save = NULL;
  if (has_fault("no-load")) sim->load = NULL;
  if (has_fault("no-workers")) sim->workers = 0;
}
