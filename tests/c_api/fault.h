/* Faults that the environment variable FAULT switches on. */
#pragma once

#include <reprise/reprise.h>

bool has_fault(const char* name);
/* Plants those that are a misuse of the API. */
void spoil(reprise_sim* sim);
