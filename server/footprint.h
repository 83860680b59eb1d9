/* The daemon's resident memory: its bound, and what keeps malloc within it. */
#pragma once

#include "server/settings.h"

/* The formula of docs/deployment.md. */
uint64_t footprint_bound(const Settings *settings);

typedef struct {
    int statm;
    size_t lowest; /* resident bytes, since the last trim */
    unsigned idle_ticks;
} Footprint;

/* Before any thread starts. */
Footprint footprint_start(const Settings *settings);
/* Many times a second. `busy` says whether any job has run since the last time. */
void footprint_tick(Footprint *footprint, bool busy);
void footprint_stop(const Footprint *footprint);
